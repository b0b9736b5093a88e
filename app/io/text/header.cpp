#include "app/io/text/header.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "app/io/text/dates.hpp"

namespace warplens::io {
namespace {

bool isValue(std::string_view cell) {
  // Not "100 m" or "25%", which are common names of columns.
  const Quantity quantity = splitUnit(cell);
  const bool isMoney = isCurrencySign(quantity.unit) && isNumber(quantity.number);
  const bool isTimeOfDay =
      cell.find(':') != std::string_view::npos && isTime("1970-01-01 " + std::string(cell));
  return isNumber(cell) || isDigits(cell) || isMoney || parseTruth(cell) || isTime(cell) || isTimeOfDay;
}

bool isWord(std::string_view cell) {
  return !Notation{}.isMissingAmongValues(cell) && !isValue(cell);
}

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

bool hasWordThatNeverRecurs(Records records) {
  std::set<std::string_view> below;
  for (const Record& record : records.subspan(1)) below.insert(record.fields.begin(), record.fields.end());
  return std::ranges::any_of(records.front().fields,
                             [&](const std::string& cell) { return isWord(cell) && !below.contains(cell); });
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

FirstRow judgeFirstRow(Records records) {
  if (namesValues(records)) return FirstRow::header;
  if (startsAsPivotTable(records)) return FirstRow::doubtfulHeader;
  if (continuesTimes(records) || !hasWordThatNeverRecurs(records)) return FirstRow::data;
  return std::ranges::any_of(records.front().fields, isValue) ? FirstRow::doubtfulHeader : FirstRow::header;
}

std::optional<std::vector<std::string>> namesInComment(const Sample& sample) {
  const Records records = sample.records;
  if (!sample.comment || sample.comment->line + 1 != records.front().line || namesValues(records))
    return std::nullopt;
  const std::string_view text = trimmed(sample.comment->text).substr(1);
  // "# x, y" may be a remark; but then the row below must be plain data, or it would be lost as a header.
  const bool isRemark = text.starts_with(' ') && judgeFirstRow(records) != FirstRow::doubtfulHeader;
  const auto header = RecordReader(text, sample.delimiter).next();
  if (isRemark || !header || header->fields.size() != records.front().fields.size()) return std::nullopt;

  std::vector withHeader{*header};
  withHeader.insert(withHeader.end(), records.begin(), records.end());
  return namesValues(withHeader) ? std::optional(header->fields) : std::nullopt;
}

bool startsWithUnits(Records records, const Notation& notation) {
  if (records.size() < 2 || records.front().fields.size() < 2) return false;
  const std::vector<std::string>& first = records.front().fields;
  // A dash says that a column has no unit.
  const bool allDashes = std::ranges::count(first, "-") == records.front().filledFields();
  if (!allDashes && !namesValues(records)) return false;
  if (std::ranges::all_of(first, [&](const std::string& cell) { return notation.isMissing(cell); }))
    return false;
  return std::ranges::all_of(std::views::iota(std::size_t{0}, first.size()), [&](std::size_t column) {
    return Notation{}.isMissingAmongValues(first[column]) || namesValuesIn(records, column);
  });
}

}  // namespace warplens::io
