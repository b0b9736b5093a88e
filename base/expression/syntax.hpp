// The expression language, from text to a tree. docs/expressions.md describes it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/portable.hpp"

namespace warplens::expression {

/// An expression as it was typed.
struct Formula {
  std::string text;
  /// The parameter that holds it, for errors.
  std::string parameter;
};

struct Node {
  enum class Kind : std::uint8_t { number, truth, text, name, call };

  Kind kind = Kind::number;
  /// A literal or a name without its quotes. Of a call, the function in lower case or the operator.
  std::string word;
  /// Shared, since `a < b < c` and `b in (a, c)` use b twice.
  std::vector<std::shared_ptr<const Node>> arguments;
  /// The bytes of the text that it stands for.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Of the tree under it, with shared nodes counted each time.
  Index size = 1;
  int depth = 1;
};

/// Throws UsageError with the place of the fault.
Node parse(const Formula& formula);
/// Nothing for a text with a fault, which evaluating it will tell of.
std::optional<Node> tryParse(const std::string& text);

/// An error about one part of a formula.
ParameterError faultAt(const Formula& formula, const Node& node, const std::string& message);

/// The names that a text uses; none if it does not parse.
std::set<std::string> namesIn(const std::string& text);

/// Writes each expression in the place of its name. It changes nothing else, nor a text that does not parse.
std::string substituted(std::string text, const std::map<std::string, std::string>& expressions);

/// From old names to new ones.
using Renaming = std::map<std::string, std::string>;
std::string renamed(std::string text, Renaming renaming);

/// A column's name, in backquotes if it needs them.
std::string quoteName(std::string_view name);
std::string quoteText(std::string_view text);

}  // namespace warplens::expression
