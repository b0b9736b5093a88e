#include "app/io/text/header.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <set>

#include "app/io/basics/dates.hpp"
#include "app/io/basics/values.hpp"

namespace warplens::io {
namespace {

/// Whether the first record has a word in this column, above values and no words.
bool namesValuesIn(Records records, std::size_t column) {
  if (!isWord(records.front().fields[column])) return false;
  bool anyValue = false;
  for (const Record& record : records.subspan(1)) {
    if (column >= record.fields.size()) continue;
    if (isWord(record.fields[column])) return false;
    anyValue = anyValue || !Notation{}.isMissingAmongValues(record.fields[column]);
  }
  return anyValue;
}

bool namesValues(Records records) {
  return std::ranges::any_of(std::views::iota(std::size_t{0}, records.front().fields.size()),
                             [&](std::size_t column) { return namesValuesIn(records, column); });
}

/// The share of the rows below the first whose cell in this column passes `test`, of those that have one.
template <class Test>
double shareBelow(Records records, std::size_t column, const Test& test) {
  double passing = 0;
  double filled = 0;
  for (const Record& record : records.subspan(1)) {
    if (column >= record.fields.size() || Notation{}.isMissingAmongValues(record.fields[column])) continue;
    passing += test(record.fields[column]) ? 1 : 0;
    ++filled;
  }
  return filled > 0 ? passing / filled : 0;
}

template <class Test>
bool anyColumn(Records records, const Test& test) {
  return std::ranges::any_of(
      std::views::iota(std::size_t{0}, records.front().fields.size()),
      [&](std::size_t column) { return test(records.front().fields[column], column); });
}

/// Ids of one kind differ only in their digits, are codes of one length, or are all addresses.
bool areIdsOfOneKind(std::string_view a, std::string_view b) {
  const auto isCode = [](std::string_view id) { return std::ranges::count_if(id, isDigit) > 1; };
  const auto bothHave = [&](std::string_view mark) {
    return a.find(mark, 1) != std::string_view::npos && b.find(mark, 1) != std::string_view::npos;
  };
  return withDigitsMasked(a) == withDigitsMasked(b) || (a.size() == b.size() && isCode(a) && isCode(b)) ||
         bothHave("@") || bothHave("://");
}

struct Recurrence {
  Index words = 0;
  /// These stand somewhere below too.
  Index exactly = 0;
  /// These do, or are ids like some cell of their column.
  Index alike = 0;
};

Recurrence recurrenceOfFirstRow(Records records) {
  std::set<std::string_view> below;
  for (const Record& record : records.subspan(1)) below.insert(record.fields.begin(), record.fields.end());
  Recurrence found;
  for (std::size_t column = 0; column < records.front().fields.size(); ++column) {
    const std::string& word = records.front().fields[column];
    if (!isWord(word)) continue;
    const auto isAlike = std::bind_front(areIdsOfOneKind, word);
    ++found.words;
    found.exactly += below.contains(word) ? 1 : 0;
    found.alike += below.contains(word) || shareBelow(records, column, isAlike) > 0 ? 1 : 0;
  }
  return found;
}

bool isYear(std::string_view cell) {
  const std::optional<int> year = parsePlain<int>(cell);
  return year >= 1800 && year <= 2200;
}

/// A row of data such as "0,1" may start a series of rising fractions.
bool firstColumnRises(Records records) {
  const auto number = [](const Record& record) { return parseNumber<double>(record.fields.front(), '.'); };
  return records.size() > 2 && number(records.front()) && std::ranges::is_sorted(records, {}, number);
}

/// Columns may be named by years, by 0, 1, 2, or by rising doses or times after a column of labels.
bool numbersAreNames(Records records, bool hasLabel) {
  std::vector<double> numbers;
  bool areYears = true;
  bool areAboveFractions = true;
  for (std::size_t column = 0; column < records.front().fields.size(); ++column) {
    const std::string& cell = records.front().fields[column];
    const std::optional<double> number = parseNumber<double>(cell, '.');
    if (!number) continue;
    numbers.push_back(*number);
    areYears = areYears && isYear(cell) && shareBelow(records, column, isYear) < 0.5;
    areAboveFractions =
        areAboveFractions && isDigits(cell) && shareBelow(records, column, std::not_fn(isDigits)) > 0.9;
  }
  const bool rise = std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
  const bool fall = std::ranges::adjacent_find(numbers, std::less_equal{}) == numbers.end();
  if (records.size() < 2 || numbers.empty()) return false;
  if (areYears && (rise || fall)) return hasLabel || numbers.size() > 1;
  if (!rise || numbers.size() < 2) return false;
  const auto isOffStep = [step = numbers[1] - numbers[0]](double a, double b) { return b - a != step; };
  if (hasLabel)
    return areAboveFractions || numbers.size() > 2 || (numbers[0] <= 1 && numbers[1] == numbers[0] + 1);
  return areAboveFractions && std::ranges::adjacent_find(numbers, isOffStep) == numbers.end() &&
         !firstColumnRises(records);
}

FirstRow judgeRowWithValues(Records records, const Recurrence& recurrence) {
  const bool hasDateAboveOthers =
      records.size() > 1 && anyColumn(records, [&](std::string_view cell, std::size_t column) {
        return isTime(cell) && shareBelow(records, column, std::not_fn(isTime)) > 0.9;
      });
  const bool hasLabel = recurrence.words > recurrence.alike;
  if (hasDateAboveOthers || ((hasLabel || recurrence.words == 0) && numbersAreNames(records, hasLabel)))
    return {.isHeader = true, .isDoubtful = true};
  const bool countsFromZero = !anyColumn(
      records, [](std::string_view cell, std::size_t column) { return cell != std::to_string(column); });
  const auto isAboveOthers = [&](std::string_view /*cell*/, std::size_t column) {
    return shareBelow(records, column, std::not_fn(isDigits)) > 0.9;
  };
  // An edge list may start with "0,1,2", but no wider table is likely to.
  const bool isNumbering = countsFromZero && records.size() > 1 && !firstColumnRises(records) &&
                           (records.front().fields.size() > 3 || anyColumn(records, isAboveOthers));
  return {.isHeader = isNumbering, .isDoubtful = hasLabel || countsFromZero};
}

FirstRow judgeRowOfWords(Records records, const Recurrence& recurrence) {
  if (recurrence.exactly == recurrence.words) return {};
  if (recurrence.alike == recurrence.words) return {.isDoubtful = true};
  const auto startsWithDigit = [](std::string_view cell) { return isDigit(cell.front()) || isValue(cell); };
  const bool namesAmounts = anyColumn(records, [&](std::string_view cell, std::size_t column) {
    return isWord(cell) && !startsWithDigit(cell) && shareBelow(records, column, startsWithDigit) >= 0.5;
  });
  if (namesAmounts || records.size() == 1) return {.isHeader = true};
  return {.isHeader = 2 * recurrence.alike < recurrence.words, .isDoubtful = true};
}

/// A log starts with a time above times, where a header would have a name.
bool continuesTimes(Records records) {
  return records.size() > 1 && isTime(records[0].fields.front()) && isTime(records[1].fields.front());
}

/// A pivot table leaves the corner above its row labels empty, and counts up along the top: ",2019,2020".
bool startsAsPivotTable(Records records) {
  const std::vector<std::string>& top = records.front().fields;
  const auto isUnlabelled = [](const Record& record) { return record.fields.front().empty(); };
  if (!top.front().empty() || std::ranges::any_of(records.subspan(1), isUnlabelled)) return false;
  std::vector<std::optional<Index>> numbers(top.size());
  std::ranges::transform(top, numbers.begin(),
                         [](const std::string& cell) { return parseNumber<Index>(cell, '.'); });
  return std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
}

}  // namespace

std::size_t countTitleRecords(const Sample& sample) {
  const Records records = sample.records;
  const auto isNarrow = [&](const Record& record) { return record.fields.size() != sample.width; };
  std::size_t count = 0;
  for (std::size_t next = 1; next < records.size(); ++next) {
    const Record& record = records[next - 1];
    const bool alone = record.filledFields() == 1;
    const bool sparse = 2 * record.filledFields() <= static_cast<Index>(sample.width);
    if (!isWord(record.fields.front()) || !(isNarrow(record) || alone || sparse)) break;
    if (isNarrow(records[next])) continue;

    const bool gap = records[next].line > record.line + 1;
    const bool header = namesValues(records.subspan(next));
    if (sample.width == 1 ? gap && header : gap || header || record.fields.size() == 1) count = next;
    if (sample.width == 1) break;
  }
  return count;
}

bool quotesOnlyText(Records records) {
  const Record& first = records.front();
  const auto hasBareValue = [](const Record& record) {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, record.fields.size()),
                               [&](std::size_t column) { return record.hasBareValueAt(column); });
  };
  // Only a first column of row labels may lack a name.
  return std::ranges::count(first.quoted, false) == 0 &&
         std::ranges::none_of(first.fields | std::views::drop(1), &std::string::empty) &&
         std::ranges::any_of(records.subspan(1), hasBareValue);
}

FirstRow judgeFirstRow(Records records) {
  if (namesValues(records) || quotesOnlyText(records)) return {.isHeader = true};
  if (startsAsPivotTable(records)) return {.isHeader = true, .isDoubtful = true};
  if (continuesTimes(records)) return {};
  const Recurrence recurrence = recurrenceOfFirstRow(records);
  return std::ranges::any_of(records.front().fields, isValue) ? judgeRowWithValues(records, recurrence)
                                                              : judgeRowOfWords(records, recurrence);
}

std::string withDigitsMasked(std::string_view word) {
  std::string masked;
  while (!word.empty()) {
    masked += takeWhile(word, std::not_fn(isDigit));
    if (!takeWhile(word, isDigit).empty()) masked += '#';
  }
  return masked;
}

std::optional<std::vector<std::string>> namesInComment(const Sample& sample) {
  const Records records = sample.records;
  if (!sample.comment || sample.comment->line + 1 != records.front().line || namesValues(records))
    return std::nullopt;
  const std::string_view text = trimmed(sample.comment->text).substr(1);
  // NumPy writes "# x,y". But "# dry, cold" reads as prose, and is taken only above a row that may be no
  // data.
  const bool isProse =
      text.starts_with(' ') && (sample.width == 1 || text.find(", ") != std::string_view::npos);
  const bool mayBeRemark = isProse && !judgeFirstRow(records).isDoubtful;
  const auto header = RecordReader(text, sample.delimiter).next();
  if (mayBeRemark || !header || header->fields.size() != records.front().fields.size()) return std::nullopt;

  std::vector withHeader{*header};
  withHeader.insert(withHeader.end(), records.begin(), records.end());
  return namesValues(withHeader) ? std::optional(header->fields) : std::nullopt;
}

}  // namespace warplens::io
