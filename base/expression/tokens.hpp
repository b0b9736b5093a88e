#pragma once

#include "base/expression/syntax.hpp"

namespace warplens::expression {

struct Token {
  enum class Kind : std::uint8_t { number, text, name, quotedName, symbol, end };

  Kind kind = Kind::end;
  /// Without quotes. Keywords are symbols, and each symbol has one spelling here: "and" for "&&" and "AND".
  std::string word;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The last is always an end. Throws UsageError.
std::vector<Token> tokenize(const Formula& formula);

/// Whether it is read as a name without backquotes.
bool isPlainName(std::string_view name);

}  // namespace warplens::expression
