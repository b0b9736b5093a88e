#include "app/io/basics/values.hpp"

#include <algorithm>
#include <array>

#include "app/io/basics/dates.hpp"
#include "app/io/basics/scan.hpp"

namespace warplens::io {
namespace {

using namespace std::string_view_literals;

constexpr auto noBreakSpace = "\u00A0"sv;

constexpr std::array unitSigns{"R$"sv, "$"sv, "€"sv, "£"sv, "¥"sv, "₹"sv, "%"sv};

/// Removes the sign, which accounts also write as (12) or 12-.
bool takeMinus(std::string_view& cell) {
  if (skip(cell, "-") || skip(cell, "\u2212")) return true;
  if (!(cell.ends_with(')') && skip(cell, "(")) && !cell.ends_with('-')) return false;
  cell.remove_suffix(1);
  return true;
}

/// Respells a number as from_chars wants it. Gives an empty text if its grouping is not that of a number.
std::string inPlainNotation(std::string_view cell, char decimal) {
  std::string plain = takeMinus(cell) ? "-" : "";
  if (plain.empty() && skip(cell, "+") && cell.starts_with('-')) return {};
  const std::string_view leading = takeWhile(cell, isDigit);
  plain += leading;

  const bool mayBeGrouped = !leading.empty() && leading.size() <= 3 && leading.front() != '0';
  for (const std::string_view mark :
       {decimal == '.' ? ","sv : "."sv, " "sv, "'"sv, "\u2019"sv, noBreakSpace, "\u202F"sv}) {
    if (!cell.starts_with(mark)) continue;
    while (skip(cell, mark)) {
      const std::string_view group = takeWhile(cell, isDigit);
      if (!mayBeGrouped || group.size() != 3) return {};
      plain += group;
    }
    break;
  }
  if (skip(cell, {&decimal, 1})) {
    if (cell.empty() && decimal == ',') return {};
    plain += '.';
  } else if (cell.starts_with('.')) {
    return {};
  }
  return plain += cell;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto blankLength = [](char edge, bool isNoBreak) -> std::size_t {
    if (isNoBreak) return noBreakSpace.size();
    return edge == ' ' || edge == '\t' ? 1 : 0;
  };
  for (std::size_t length = 1; length > 0 && !text.empty(); text.remove_prefix(length)) {
    length = blankLength(text.front(), text.starts_with(noBreakSpace));
  }
  for (std::size_t length = 1; length > 0 && !text.empty(); text.remove_suffix(length)) {
    length = blankLength(text.back(), text.ends_with(noBreakSpace));
  }
  return text;
}

std::string_view trimmedField(std::string_view field) {
  const std::string_view text = trimmed(field);
  const bool quotedLate =
      text.data() != field.data() && text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return quotedLate ? trimmed(text.substr(1, text.size() - 2)) : text;
}

bool Notation::isMissing(std::string_view cell) const {
  if (cell.empty()) return true;
  if (missing) {
    return std::ranges::any_of(*missing, [&](const std::string& token) {
      std::string_view rest = cell;
      if (!skip(rest, token)) return false;
      // Among fractions, -999 is saved as -999.0.
      if (isDigits(token) && skip(rest, {&decimal, 1})) takeAnyOf(rest, "0");
      return rest.empty();
    });
  }
  // Exact spellings: "Na" is sodium, and "Nan" a name.
  constexpr std::array usual{"NA"sv,  "N/A"sv, "n/a"sv,  "#N/A"sv, "<NA>"sv,
                             "NaN"sv, "nan"sv, "NULL"sv, "null"sv};
  return !isDigit(cell.front()) && std::ranges::find(usual, cell) != usual.end();
}

bool Notation::isMissingAmongValues(std::string_view cell) const {
  if (isMissing(cell) || strays.contains(cell)) return true;
  return !missing && !isDigit(cell.back()) &&
         isOneOf(cell, {"na", "n/a", "n.a.", "nan", "nat", "null", "none", "\\n", "-", "--", "?", "."});
}

template <class T>
std::optional<T> parseNumber(std::string_view cell, char decimal) {
  if (decimal == '.' || std::is_integral_v<T>) {
    if (const auto value = parsePlain<T>(cell)) return value;
  }
  return parsePlain<T>(inPlainNotation(cell, decimal));
}

template std::optional<std::int64_t> parseNumber(std::string_view, char);
template std::optional<std::uint64_t> parseNumber(std::string_view, char);
template std::optional<double> parseNumber(std::string_view, char);

bool isNumber(std::string_view cell) {
  return parseNumber<double>(cell, '.') || parseNumber<double>(cell, ',');
}

bool isCurrencySign(std::string_view unit) {
  return unit != "%" && std::ranges::count(unitSigns, unit) > 0;
}

Quantity splitUnit(std::string_view cell) {
  for (const std::string_view symbol : unitSigns) {
    const std::size_t at = cell.find(symbol);
    if (at == std::string_view::npos) continue;
    const std::string_view before = trimmed(cell.substr(0, at));
    const std::string_view after = trimmed(cell.substr(at + symbol.size()));
    if (std::ranges::any_of(before, isDigit) && std::ranges::any_of(after, isDigit)) break;
    const std::string number = std::string(before).append(after);
    return {number == "-" ? "0" : number, symbol};  // Accounts write nothing as "$ -".
  }
  // A unit must follow a space, since 12A is more likely a seat than a current.
  constexpr std::size_t longestUnit = 6;
  const std::size_t blank = cell.rfind(' ');
  const std::string_view unit = blank == std::string_view::npos ? "" : cell.substr(blank + 1);
  if (unit.empty() || unit.size() > longestUnit || isDigit(unit.front())) return {std::string(cell)};
  return {std::string(trimmed(cell.substr(0, blank))), unit};
}

bool isValue(std::string_view cell) {
  // Quantities such as "100 m" and "25%" do not count, since they are common names of columns.
  const Quantity quantity = splitUnit(cell);
  const bool isMoney = isCurrencySign(quantity.unit) && isNumber(quantity.number);
  const bool isTimeOfDay =
      cell.find(':') != std::string_view::npos && isTime("1970-01-01 " + std::string(cell));
  return isNumber(cell) || isDigits(cell) || isMoney || parseTruth(cell) || isTime(cell) || isTimeOfDay;
}

bool isWord(std::string_view cell) {
  return !Notation{}.isMissingAmongValues(cell) && !isValue(cell);
}

bool isDigits(std::string_view cell) {
  if (!skip(cell, "-")) skip(cell, "+");
  return !cell.empty() && std::ranges::all_of(cell, isDigit);
}

std::optional<std::uint8_t> parseTruth(std::string_view cell,
                                       const std::array<std::string_view, 2>& spelling) {
  if (isOneOf(cell, {spelling[1]})) return 1;
  if (isOneOf(cell, {spelling[0]})) return 0;
  return std::nullopt;
}

std::optional<std::uint8_t> parseAnyTruth(std::string_view cell) {
  for (const auto& spelling : truthSpellings) {
    if (const auto truth = parseTruth(cell, spelling)) return truth;
  }
  return std::nullopt;
}

}  // namespace warplens::io
