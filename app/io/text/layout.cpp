#include "app/io/text/layout.hpp"

#include <algorithm>
#include <format>

#include "app/io/text/header.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {
namespace {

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

/// R starts each row of data, but not the header, with a quoted label.
bool rowsHaveLabels(Records records) {
  const std::size_t width = records.front().fields.size();
  return records.size() > 2 && std::ranges::all_of(records.subspan(1), [&](const Record& record) {
           return record.fields.size() == width + 1 && record.text.starts_with('"');
         });
}

void takeHeader(Records records, const ReadOptions& options, TextLayout& layout) {
  const FirstRow judged = judgeFirstRow(records);
  if (!options.header.value_or(judged != FirstRow::data)) return;
  layout.hasHeader = true;
  layout.names = records.front().fields;
  if (rowsHaveSpareField(records)) {
    layout.names.emplace_back();
  } else if (rowsHaveLabels(records)) {
    layout.names.emplace(layout.names.begin());
  }
  passOver(records.front(), layout);
  if (options.header) return;

  if (judged == FirstRow::doubtfulHeader) {
    layout.notes.push_back(
        {std::format("line {} was taken as the header; say so if it is data", records.front().line),
         "header"});
  }
  if (startsWithUnits(records.subspan(1), {.missing = options.missing})) {
    passOver(records[1], layout);
    layout.notes.push_back(
        {std::format("line {} was taken as units, and left out; to keep it, say that the first row has names",
                     records[1].line),
         "header"});
  }
}

}  // namespace

TextLayout findLayout(std::string_view text, const ReadOptions& options, bool namedCsv) {
  Index line = 1;
  for (; line <= options.skipRows.value_or(0) && !text.empty(); ++line) takeLine(text);
  text = withoutLastLines(text, options.skipFooter.value_or(0));

  const Sample sample = chooseDelimiter(text, line, options, namedCsv);
  if (sample.records.empty()) throw Error("there is no table in it");
  const bool mayHaveTitle =
      !options.skipRows && !rowsHaveSpareField(sample.records) && !rowsHaveLabels(sample.records);
  const std::size_t titles = mayHaveTitle ? countTitleRecords(sample) : 0;
  const Records records = Records(sample.records).subspan(titles);
  const Record& first = records.front();
  if (first.unclosedQuote) throw Error(std::format("line {} opens a quote that is never closed", first.line));

  TextLayout layout{.delimiter = sample.delimiter,
                    .names = std::vector<std::string>(first.fields.size()),
                    .body = {first.text.begin(), text.end()},
                    .bodyLine = first.line,
                    .skippedLines = first.line - 1};
  if (titles > 0) {
    layout.notes.push_back(
        {std::format("\"{}\" was taken as a title, and left out", sample.records.front().fields.front()),
         "skip-rows"});
  }
  if (auto names = titles > 0 || options.header == false ? std::nullopt : namesInComment(sample)) {
    layout.names = std::move(*names);
    layout.hasHeader = true;
  } else {
    takeHeader(records, options, layout);
  }
  return layout;
}

}  // namespace warplens::io
