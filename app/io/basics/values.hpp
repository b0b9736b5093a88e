// What the text of one cell can mean.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "app/io/basics/read_options.hpp"
#include "app/io/basics/scan.hpp"

namespace warplens::io {

std::string_view trimmed(std::string_view text);

/// Also drops quotes that stood after a blank, where the parser did not take them for quotes.
std::string_view trimmedField(std::string_view field);

/// How a file spells its values.
struct Notation {
  char decimal = '.';
  /// In place of the usual spellings of a missing value.
  std::optional<std::vector<std::string>> missing;
  std::optional<DateOrder> dateOrder;
  /// Words that are missing among values too.
  std::set<std::string_view> strays;
  /// See Quoting::ignored.
  bool ignoresQuoting = false;

  [[nodiscard]] bool isMissing(std::string_view cell) const;

  /// Also words such as "-" and "None", which among texts may be meant as they stand.
  [[nodiscard]] bool isMissingAmongValues(std::string_view cell) const;
};

/// A number as a program writes it. A leading zero makes a code of a whole number, but only pads a fraction.
template <class T>
inline std::optional<T> parsePlain(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  if (digits.size() > 1 && digits[0] == '0' && isDigit(digits[1]) &&
      digits.find('.') == std::string_view::npos)
    return std::nullopt;
  T value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

/// For int64, uint64 and double. Digits may also be grouped in threes.
template <class T>
std::optional<T> parseNumber(std::string_view cell, char decimal);

/// With either decimal mark.
bool isNumber(std::string_view cell);

struct Quantity {
  std::string number;
  std::string_view unit;
};

/// Takes a currency sign, a percent sign or a short last word out of a cell: "-$3.50", "12 kg".
/// What is left need not be a number.
Quantity splitUnit(std::string_view cell);

bool isCurrencySign(std::string_view unit);

/// Whether a cell is a number, an amount of money, true or false, a date or a time.
bool isValue(std::string_view cell);
/// Whether a cell is neither such a value nor missing.
bool isWord(std::string_view cell);

/// With an optional sign, and of any length.
bool isDigits(std::string_view cell);

/// For false and for true. All but the first are also ordinary words, or codes.
inline constexpr std::array<std::array<std::string_view, 2>, 9> truthSpellings{{{"false", "true"},
                                                                                {"no", "yes"},
                                                                                {"n", "y"},
                                                                                {"f", "t"},
                                                                                {"falsch", "wahr"},
                                                                                {"faux", "vrai"},
                                                                                {"falso", "verdadero"},
                                                                                {"falso", "vero"},
                                                                                {"onwaar", "waar"}}};

std::optional<std::uint8_t> parseTruth(std::string_view cell,
                                       const std::array<std::string_view, 2>& spelling = truthSpellings[0]);
std::optional<std::uint8_t> parseAnyTruth(std::string_view cell);

}  // namespace warplens::io
