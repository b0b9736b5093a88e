#include <arrow/buffer.h>
#include <arrow/csv/reader.h>
#include <arrow/io/memory.h>
#include <arrow/io/transform.h>
#include <arrow/table.h>

#include <algorithm>
#include <format>

#include "app/io/stream.hpp"
#include "app/io/text/column_types.hpp"
#include "app/io/text/decimal_mark.hpp"
#include "app/io/text/decode.hpp"
#include "app/io/text/extra_rows.hpp"
#include "app/io/text/layout.hpp"
#include "app/io/text/records.hpp"
#include "app/io/text/text_file.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

/// Whether a row with the wrong number of fields can go without loss.
bool isFiller(std::string_view row, char delimiter) {
  return isComment(row) || row.find_first_not_of(std::string{' ', '\t', delimiter}) == std::string_view::npos;
}

/// Throws for the first malformed row, if there is one. This is slow, so it is called only on suspicion.
void rejectMalformedRow(const Executor& executor, const TextLayout& layout) {
  RecordReader reader(layout.body, layout.delimiter, layout.bodyLine);
  while (const auto record = reader.next()) {
    executor.checkStop();
    if (record->unclosedQuote)
      throw Error(std::format("line {} opens a quote that is never closed", record->line));
    if (record->fields.size() == layout.names.size() || isFiller(record->text, layout.delimiter)) continue;
    const std::string cause = std::format("line {} has {}, but the table has {}", record->line,
                                          formatCount(std::ssize(record->fields), "field"),
                                          formatCount(std::ssize(layout.names), "column"));
    if (record->line > layout.bodyLine) throw Error(cause);
    throw ParameterError("skip-rows", cause + "; if the table starts lower down, skip the rows above it");
  }
}

std::shared_ptr<arrow::io::InputStream> watchedStream(const Executor& executor,
                                                      std::shared_ptr<arrow::Buffer> text) {
  // Arrow reads ahead on a thread of its own, which may outlast a failed call: so this holds copies.
  auto watch = [executor, done = Index{0},
                total = text->size()](const std::shared_ptr<arrow::Buffer>& piece) mutable
      -> arrow::Result<std::shared_ptr<arrow::Buffer>> {
    try {
      executor.report("Splitting rows", done += piece->size(), total);
    } catch (const Cancelled&) {
      return arrow::Status::Cancelled("stopped");
    }
    return piece;
  };
  return std::make_shared<arrow::io::TransformInputStream>(
      std::make_shared<arrow::io::BufferReader>(std::move(text)), watch);
}

/// Arrow only splits. Left to choose types, it would read 007 as 7 and round long ids.
arrow::Result<std::shared_ptr<arrow::Table>> splitWithArrow(const Executor& executor,
                                                            const TextLayout& layout,
                                                            const std::shared_ptr<arrow::Buffer>& file) {
  const bool byBlanks = layout.delimiter == anyBlanks;
  const auto body = byBlanks ? arrow::Buffer::FromString(blanksToTabs(layout.body))
                             : arrow::SliceBuffer(file, layout.body.begin() - std::string_view(*file).begin(),
                                                  std::ssize(layout.body));

  auto read = arrow::csv::ReadOptions::Defaults();
  read.block_size = 4 << 20;
  for (Index column = 0; column < std::ssize(layout.names); ++column)
    read.column_names.push_back(defaultColumnName(column));
  auto parse = arrow::csv::ParseOptions::Defaults();
  parse.delimiter = byBlanks ? '\t' : layout.delimiter;
  parse.newlines_in_values = layout.body.find('"') != std::string_view::npos;
  parse.invalid_row_handler = [delimiter = parse.delimiter](const arrow::csv::InvalidRow& row) {
    return isFiller(row.text, delimiter) ? arrow::csv::InvalidRowResult::Skip
                                         : arrow::csv::InvalidRowResult::Error;
  };
  auto convert = arrow::csv::ConvertOptions::Defaults();
  convert.default_column_type = arrow::large_utf8();
  convert.check_utf8 = false;

  if (body->size() == 0) {
    return arrow::Table::MakeEmpty(
        arrow::schema(arrow::FieldVector(layout.names.size(), arrow::field("", arrow::large_utf8()))));
  }
  return orThrow(arrow::csv::TableReader::Make(arrow::io::default_io_context(), watchedStream(executor, body),
                                               read, parse, convert))
      ->Read();
}

std::vector<Cells> splitIntoColumns(const Executor& executor, const TextLayout& layout,
                                    const std::shared_ptr<arrow::Buffer>& file) {
  auto split = splitWithArrow(executor, layout, file);
  if (!split.ok()) rejectMalformedRow(executor, layout);
  arrow::ChunkedArrayVector chunked = orThrow(std::move(split))->columns();
  std::vector<Cells> columns;
  columns.reserve(chunked.size());
  for (auto& chunks : chunked) columns.emplace_back(std::exchange(chunks, nullptr));

  // Arrow takes an unclosed quote in the last column, with the rest of the file, for one last cell.
  const Cells& last = columns.back();
  if (last.size() > 0 && last[last.size() - 1].find_first_of("\r\n") != std::string_view::npos) {
    rejectMalformedRow(executor, layout);
  }
  return columns;
}

/// A delimiter at the end of every line makes a column with neither a name nor a value.
void dropSpareColumns(std::vector<Cells>& columns, const std::vector<std::string>& names) {
  const auto isBlank = [](const Cells& cells) {
    return !cells.find([](std::string_view cell) { return !cell.empty(); });
  };
  while (columns.size() > 1 && names[columns.size() - 1].empty() && isBlank(columns.back()))
    columns.pop_back();
}

}  // namespace

Contents readText(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options) {
  auto file = arrow::Buffer::FromString(readDecoded(executor, path, options.encoding));
  const TextLayout layout = findLayout(std::string_view(*file), options, hasExtension(path, ".csv"));
  if (std::ssize(layout.names) > maxColumns) {
    throw Error(std::format("it has {}, and the limit is {}", formatCount(std::ssize(layout.names), "column"),
                            formatCount(maxColumns)));
  }
  std::vector<Cells> columns = splitIntoColumns(executor, layout, file);
  file.reset();
  dropEmptyRows(columns);
  dropSpareColumns(columns, layout.names);

  std::vector<Note> notes = layout.notes;
  const Notation notation{
      options.decimal ? *options.decimal : chooseDecimalMark(columns, layout.delimiter, notes),
      options.missing, options.dateOrder};

  if (auto note = options.skipFooter ? std::nullopt : dropTotals(columns, notation)) notes.push_back(*note);

  Table table;
  for (Index i = 0; i < std::ssize(columns); ++i) {
    executor.report("Converting columns", i, std::ssize(columns));
    const Cells cells = std::move(columns[i]);
    const std::string name = layout.names[i].empty() ? defaultColumnName(i) : layout.names[i];
    auto [column, note] = std::ranges::count(options.textColumns, name) > 0
                              ? ParsedColumn{keepAsText(executor, cells, notation)}
                              : parseColumn(executor, cells, notation);
    if (note) notes.push_back({std::format("column \"{}\" {}", name, note->text), note->parameter});
    column.name = name;
    table.append(std::move(column));
  }
  for (const std::string& name : options.textColumns) {
    if (table.find(name) == nullptr)
      throw ParameterError("text", std::format("there is no column \"{}\"", name));
  }
  return {std::move(table), std::move(notes)};
}

}  // namespace warplens::io
