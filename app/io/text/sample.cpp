#include "app/io/text/sample.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <map>
#include <ranges>

#include "app/io/basics/values.hpp"
#include "app/io/text/quotes.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

std::vector<Record> topRecords(std::string_view text, Index firstLine, char delimiter) {
  constexpr std::size_t enoughRecords = 1000;
  constexpr std::ptrdiff_t enoughBytes = 1 << 20;
  std::vector<Record> records;
  std::size_t rows = 0;
  RecordReader reader(text, delimiter, firstLine);
  while (auto record = reader.next()) {
    if (rows >= enoughRecords || (rows > 2 && record->text.data() - text.data() > enoughBytes)) break;
    if (record->filledFields() == 0) continue;
    // A long preamble does not use up the sample, but rows that all start with # must end it some time.
    rows +=
        isRemark(record->text) || (isComment(record->text) && records.size() < 10 * enoughRecords) ? 0 : 1;
    records.push_back(std::move(*record));
  }
  return records;
}

/// Sets the commonest width of the records that pass `counts`.
void measureWidth(Sample& sample, Records records, const std::function<bool(const Record&)>& counts) {
  std::map<std::size_t, std::size_t> recordsOfWidth;
  sample.width = sample.agreeing = 0;
  for (const Record& record : records | std::views::filter(counts)) {
    const std::size_t agreeing = ++recordsOfWidth[record.fields.size()];
    if (agreeing > sample.agreeing || (agreeing == sample.agreeing && sample.width == 1)) {
      sample.width = record.fields.size();
      sample.agreeing = agreeing;
    }
  }
}

/// "#ff0000,12" is data among other names, but "#0.5,12" is a row of numbers that was commented out.
Sample takeSample(std::string_view text, Index firstLine, char delimiter, bool keepsTop = false) {
  std::vector<Record> all = topRecords(text, firstLine, delimiter);
  const auto isPlain = [](const Record& record) { return !isComment(record.text); };
  const auto lastPlain = std::ranges::find_if(all.rbegin(), all.rend(), isPlain);
  const bool hasPlain = lastPlain != all.rend();
  const bool startsWithNames = !hasPlain || !isValue(lastPlain->fields.front());
  Sample sample{.delimiter = delimiter};
  measureWidth(sample, all,
               [&](const Record& record) { return hasPlain ? isPlain(record) : !isRemark(record.text); });

  const auto isRow = [&](const Record& record) {
    if (record.fields.size() != sample.width) return false;
    // Within the body, the fast parser keeps any row that fits.
    if (!sample.records.empty() && delimiter != anyBlanks) return true;
    if (isRemark(record.text)) return false;
    const bool hasValue = std::ranges::any_of(record.fields | std::views::drop(1), isValue);
    return (keepsTop && sample.records.empty()) ||
           (startsWithNames && (hasValue || (!hasPlain && sample.width == 1)));
  };
  for (Record& record : all) {
    if (isPlain(record) || isRow(record)) {
      sample.hashStartsData = sample.hashStartsData || !isPlain(record);
      sample.records.push_back(std::move(record));
    } else if (sample.records.empty()) {
      sample.comment = std::move(record);
    }
  }
  measureWidth(sample, sample.records, [](const Record& /*any*/) { return true; });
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
  if (namedCsv) return byBlanks.isRegular() && numbers > 1;
  // Rows that end in numbers are a table even if some are short, and those must then be an error.
  const auto endsInNumber = [](const Record& record) {
    return record.fields.size() > 1 && isNumber(record.fields.back());
  };
  const Index numbered = std::ranges::count_if(byBlanks.records, endsInNumber);
  return byBlanks.isRegular() || allNumbers ||
         (byBlanks.records.front().fields.size() > 1 && 2 * numbered > std::ssize(byBlanks.records));
}

/// "x", "1,5", "2,25" is one column with a header, or two columns under a title.
bool mayBeOneColumn(const Sample& byCommas) {
  const Records records = byCommas.records;
  return byCommas.width == 2 && std::ranges::all_of(records.subspan(1), [](const Record& record) {
           return record.fields.size() == 1 || parseNumber<double>(trimmed(record.text), ',');
         });
}

char guessDelimiter(std::string_view text, Index firstLine, const ReadOptions& options, bool namedCsv) {
  constexpr char undivided = '\x1F';
  // The comma comes last, and so loses a tie: between other delimiters it may be the decimal mark.
  Sample best;
  for (const char delimiter : {'\t', ';', '|', ','}) {
    Sample sample = takeSample(text, firstLine, delimiter);
    if (sample.width > 1 && sample.agreeing > best.agreeing) best = std::move(sample);
  }
  const bool found = best.width > 1;
  if (found && best.delimiter != ',') return best.delimiter;

  if (blanksDivide(takeSample(text, firstLine, anyBlanks), best, namedCsv)) return anyBlanks;
  if (found && mayBeOneColumn(best)) {
    if (options.decimal == ',') return undivided;
    if (best.records.front().fields.size() == 1 && !options.decimal) {
      throw ParameterError(
          "decimal",
          std::format("\"{}\" may be one number or two; say whether the decimal mark is a comma or a point",
                      best.records.back().text));
    }
  }
  return found ? best.delimiter : undivided;
}

}  // namespace

Sample chooseDelimiter(std::string_view text, Index firstLine, const ReadOptions& options, bool namedCsv) {
  constexpr std::size_t topBytes = std::size_t{4} << 20;
  const char delimiter = options.delimiter ? *options.delimiter
                                           : guessDelimiter(withQuotedTextMasked(text.substr(0, topBytes)),
                                                            firstLine, options, namedCsv);
  return takeSample(text, firstLine, delimiter, options.skipRows == 0);
}

}  // namespace warplens::io
