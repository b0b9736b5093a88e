#include "app/io/text/layout.hpp"

#include <algorithm>
#include <format>

#include "app/io/basics/values.hpp"
#include "app/io/text/header.hpp"
#include "app/io/text/unit_rows.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {
namespace {

/// Takes everything up to the end of `record` off the body.
void passOver(const Record& record, TextLayout& layout) {
  layout.body = {record.text.end(), layout.body.end()};
  takeLine(layout.body);
  layout.bodyLine = record.line + 1 + std::ranges::count(record.text, '\n');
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

void takeUnitRows(Records below, const ReadOptions& options, TextLayout& layout) {
  const std::size_t count =
      countUnitRows(layout.names, below, {.missing = options.missing}, layout.quotesMarkText);
  if (count == 0) return;
  const Record& last = below[count - 1];
  passOver(last, layout);
  const std::string which = count == 1 ? std::format("line {} was taken as units", last.line)
                                       : std::format("lines {} to {} were taken as units and further names",
                                                     below.front().line, last.line);
  layout.notes.push_back(
      {which + ", and left out; to keep every row, say that the first row has names", "header"});
}

void takeHeader(Records records, const ReadOptions& options, TextLayout& layout) {
  const Record& first = records.front();
  const FirstRow judged = judgeFirstRow(records);
  if (!options.header && judged.isDoubtful) {
    layout.notes.push_back(
        {judged.isHeader ? std::format("line {} was taken as the header; say so if it is data", first.line)
                         : std::format("line {} was taken as data; say so if it is the header", first.line),
         "header"});
  }
  if (!options.header.value_or(judged.isHeader)) return;
  layout.hasHeader = true;
  layout.names = first.fields;
  if (rowsHaveSpareField(records)) {
    layout.names.emplace_back();
  } else if (rowsHaveLabels(records)) {
    layout.names.emplace(layout.names.begin());
  }
  if (options.quoting != Quoting::ignored) {
    for (std::string& name : layout.names) name = std::string(unguardFormula(name));
  }
  passOver(first, layout);
  if (!options.header) takeUnitRows(records.subspan(1), options, layout);
}

/// A column with no name holds R's labels of the rows, which it quotes even if they are numbers.
std::vector<bool> findQuotedColumns(Records records, const TextLayout& layout) {
  std::vector<bool> quoted(layout.names.size());
  for (std::size_t column = 0; layout.quotesMarkText && column < quoted.size(); ++column) {
    const auto hasBareValue = [&](const Record& record) { return record.hasBareValueAt(column); };
    quoted[column] =
        (!layout.hasHeader || !layout.names[column].empty()) && std::ranges::none_of(records, hasBareValue);
  }
  return quoted;
}

void pointOutComment(const Sample& sample, TextLayout& layout) {
  const std::optional<Record>& comment = sample.comment;
  if (!comment || isRemark(comment->text) || comment->fields.size() != sample.width || layout.hasHeader)
    return;
  layout.notes.push_back(
      {std::format("line {} starts with #, and was taken as a comment; if it is data, skip 0 rows",
                   comment->line),
       "skip-rows"});
}

/// "x,y" above "1 2" is a regular table only as one column, which is hardly what was meant.
void pointOutUndividedRows(Records records, TextLayout& layout) {
  const Record& first = records.front();
  if (records.size() < 2 || first.fields.size() != 1 || first.quoted.front()) return;
  const std::size_t mark = first.text.find_first_of(",;|\t");
  if (mark == std::string_view::npos || trimmed(records.back().text).find(' ') == std::string_view::npos)
    return;
  layout.notes.push_back(
      {std::format(
           "it was read as one column, because line {} has \"{}\" where the rows below have spaces; if "
           "those separate columns, make spaces the delimiter",
           first.line, first.text[mark]),
       "delimiter"});
}

}  // namespace

std::string_view withoutLastLines(std::string_view text, Index lines) {
  for (; lines > 0 && !text.empty(); --lines) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    text = text.substr(0, text.find_last_of("\r\n") + 1);
  }
  return text;
}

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
                    .skippedLines = first.line - 1,
                    .quotesMarkText = options.quoting == Quoting::marksText ||
                                      (options.quoting == Quoting::judged && quotesOnlyText(records)),
                    .hashStartsData = sample.hashStartsData};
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
  pointOutComment(sample, layout);
  if (!options.delimiter) pointOutUndividedRows(records, layout);
  layout.quotedColumns = findQuotedColumns(records, layout);
  return layout;
}

}  // namespace warplens::io
