#include "app/io/text/sample.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "app/io/text/values.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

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
    if (sample.records.empty() && isComment(record->text)) sample.comment = record;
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

/// `byCommas` is empty if commas make no table of the text.
bool blanksDivide(const Sample& byBlanks, const Sample& byCommas, bool namedCsv) {
  if (byBlanks.width < 2) return false;
  const std::vector<std::string>& last = byBlanks.records.back().fields;
  const Index numbers = std::ranges::count_if(last, isNumber);
  const bool allNumbers = numbers == std::ssize(last);
  // "1,5 2,25" has decimal commas, but "1,1 234" may be two fields, one with a thousands mark.
  if (byCommas.width > 1) return allNumbers && byBlanks.agreeing >= byCommas.agreeing + (namedCsv ? 1 : 0);
  // No cell goes on past its quote.
  if (last.size() > 1 && byBlanks.records.back().text.starts_with('"')) return true;
  // In a CSV file, "New York" and "12 kg" are one cell.
  return namedCsv ? byBlanks.isRegular() && numbers > 1 : byBlanks.isRegular() || allNumbers;
}

/// "x", "1,5", "2,25" is one column with a header, or two columns under a title.
bool mayBeOneColumn(const Sample& byCommas) {
  const Records records = byCommas.records;
  return byCommas.width == 2 && std::ranges::all_of(records.subspan(1), [](const Record& record) {
           return record.fields.size() == 1 || parseNumber<double>(trimmed(record.text), ',');
         });
}

}  // namespace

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
  if (blanksDivide(byBlanks, best, namedCsv)) return byBlanks;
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

}  // namespace warplens::io
