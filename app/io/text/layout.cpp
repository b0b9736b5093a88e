#include "app/io/text/layout.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>
#include <span>

#include "app/io/text/dates.hpp"
#include "app/io/text/records.hpp"
#include "app/io/text/values.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

using Records = std::span<const Record>;

/// The top of the file as one delimiter splits it, without comments and empty rows.
struct Sample {
  char delimiter = ',';
  std::vector<Record> records;
  /// The commonest number of fields, and how many records have it.
  std::size_t width = 0;
  std::size_t agreeing = 0;

  [[nodiscard]] bool isRegular() const { return agreeing == records.size(); }
};

Sample takeSample(std::string_view text, Index firstLine, char delimiter) {
  constexpr std::size_t enoughRecords = 1000;
  constexpr std::ptrdiff_t enoughBytes = 1 << 20;
  Sample sample{.delimiter = delimiter};
  std::map<std::size_t, std::size_t> recordsOfWidth;
  RecordReader reader(text, delimiter, firstLine);
  while (auto record = reader.next()) {
    if (sample.records.size() >= enoughRecords) break;
    if (sample.records.size() > 2 && record->text.data() - text.data() > enoughBytes) break;
    const bool fitsTable = record->fields.size() == sample.width && delimiter != anyBlanks;
    if (record->filledFields() == 0 || (isComment(record->text) && !fitsTable)) continue;

    const std::size_t agreeing = ++recordsOfWidth[record->fields.size()];
    if (agreeing > sample.agreeing || (agreeing == sample.agreeing && sample.width == 1)) {
      sample.width = record->fields.size();
      sample.agreeing = agreeing;
    }
    sample.records.push_back(std::move(*record));
  }
  return sample;
}

/// Neither missing nor a number, code, truth value or time.
bool isWord(std::string_view cell) {
  return !Notation{}.isMissingAmongValues(cell) && !isNumber(cell) && !isDigits(cell) && !parseTruth(cell) &&
         !isTime(cell);
}

bool endsInNumbers(const Sample& sample) {
  return std::ranges::all_of(sample.records.back().fields, isNumber);
}

/// "x", "1,5", "2,25" is one column with a header, or two columns under a title.
bool mayBeOneColumn(const Sample& byCommas) {
  const Records records = byCommas.records;
  return byCommas.width == 2 && std::ranges::all_of(records.subspan(1), [](const Record& record) {
           return record.fields.size() == 1 || parseNumber<double>(trimmed(record.text), ',');
         });
}

Sample chooseDelimiter(std::string_view text, Index firstLine, const ReadOptions& options, bool namedCsv) {
  if (options.delimiter) return takeSample(text, firstLine, *options.delimiter);

  // The comma comes last, and so loses a tie: between other delimiters it may be the decimal mark.
  Sample undivided = takeSample(text, firstLine, '\x1F');
  Sample best;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    Sample sample = takeSample(text, firstLine, delimiter);
    if (sample.width > 1 && sample.agreeing > best.agreeing) best = std::move(sample);
  }
  const bool found = best.width > 1;
  if (found && best.delimiter != ',') return best;

  Sample byBlanks = takeSample(text, firstLine, anyBlanks);
  if (byBlanks.width > 1) {
    const bool numeric = endsInNumbers(byBlanks);
    if (found ? numeric : byBlanks.isRegular() || (numeric && !namedCsv)) return byBlanks;
  }
  if (found && mayBeOneColumn(best)) {
    if (options.decimal == ',') return undivided;
    if (best.records.front().fields.size() == 1 && !options.decimal) {
      throw ParameterError(
          "decimal",
          std::format("\"{}\" may be one number or two; say whether the decimal mark is a comma or a point",
                      best.records.back().text));
    }
  }
  return found ? best : undivided;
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

/// A first row is data if it has the types of the rows below, and each of its words recurs in them.
bool startsWithHeader(Records records) {
  if (namesValues(records)) return true;
  std::set<std::string_view> below;
  for (const Record& record : records.subspan(1)) below.insert(record.fields.begin(), record.fields.end());
  return std::ranges::any_of(records.front().fields,
                             [&](const std::string& cell) { return isWord(cell) && !below.contains(cell); });
}

/// How many records at the top are a title. Only text is passed over, and only on a sign that the table
/// starts below it; a short first row of data must be an error instead.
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

/// Whether the first record holds nothing but words above columns of values, such as ",kg,m/s".
bool startsWithUnits(Records records, const Notation& notation) {
  if (records.size() < 2 || records.front().fields.size() < 2 || !namesValues(records)) return false;
  const std::vector<std::string>& first = records.front().fields;
  if (std::ranges::all_of(first, [&](const std::string& cell) { return notation.isMissing(cell); }))
    return false;
  return std::ranges::all_of(std::views::iota(std::size_t{0}, first.size()), [&](std::size_t column) {
    return Notation{}.isMissingAmongValues(first[column]) || namesValuesIn(records, column);
  });
}

/// Takes everything up to the end of `record` off the body.
void passOver(const Record& record, TextLayout& layout) {
  layout.body = {record.text.end(), layout.body.end()};
  takeLine(layout.body);
  layout.bodyLine = record.line + 1 + std::ranges::count(record.text, '\n');
}

/// Empty lines do not count.
std::string_view withoutLastLines(std::string_view text, Index lines) {
  for (; lines > 0 && !text.empty(); --lines) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    text = text.substr(0, text.find_last_of("\r\n") + 1);
  }
  return text;
}

/// Some programs end each row of data, but not the header, with a delimiter.
bool rowsHaveSpareField(Records records) {
  const std::size_t width = records.front().fields.size();
  return records.size() > 1 && std::ranges::all_of(records.subspan(1), [&](const Record& record) {
           return record.fields.size() == width + 1 && record.fields.back().empty();
         });
}

}  // namespace

TextLayout findLayout(std::string_view text, const ReadOptions& options, bool namedCsv) {
  Index line = 1;
  for (; line <= options.skipRows.value_or(0) && !text.empty(); ++line) takeLine(text);
  text = withoutLastLines(text, options.skipFooter.value_or(0));

  const Sample sample = chooseDelimiter(text, line, options, namedCsv);
  if (sample.records.empty()) throw Error("there is no table in it");
  const std::size_t titles =
      options.skipRows || rowsHaveSpareField(sample.records) ? 0 : countTitleRecords(sample);
  const Records records = Records(sample.records).subspan(titles);
  const Record& first = records.front();
  if (first.unclosedQuote) throw Error(std::format("line {} opens a quote that is never closed", first.line));

  TextLayout layout{.delimiter = sample.delimiter,
                    .names = std::vector<std::string>(first.fields.size()),
                    .body = {first.text.begin(), text.end()},
                    .bodyLine = first.line};
  if (titles > 0) {
    layout.notes.push_back(
        {std::format("\"{}\" was taken as a title, and left out", sample.records.front().fields.front()),
         "skip-rows"});
  }
  if (!options.header.value_or(startsWithHeader(records))) return layout;

  layout.names = first.fields;
  if (rowsHaveSpareField(records)) layout.names.emplace_back();
  passOver(first, layout);
  if (!options.header && startsWithUnits(records.subspan(1), {.missing = options.missing})) {
    passOver(records[1], layout);
    layout.notes.push_back(
        {std::format("line {} was taken as units, and left out; to keep it, say that the first row has names",
                     records[1].line),
         "header"});
  }
  return layout;
}

}  // namespace warplens::io
