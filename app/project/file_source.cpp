#include "app/io/files.hpp"
#include "app/project/sources.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/core/error.hpp"

namespace warplens::project {
namespace {

std::optional<char> delimiterOf(const Json& options) {
  const auto text = optionalAt<std::string>(options, "delimiter");
  if (!text) return std::nullopt;
  if (text == "tab" || text == "\\t") return '\t';
  if (text == "space" || text == "whitespace") return ' ';
  if (text->size() != 1 || text->find_first_of("\"\r\n") == 0) {
    throw UsageError("delimiter", R"(the delimiter must be one character, "tab" or "whitespace")");
  }
  return text->front();
}

std::optional<io::DateOrder> dateOrderOf(const Json& options) {
  const Json& order = options["date-order"];
  if (order == "dmy") return io::DateOrder::dayFirst;
  if (order == "mdy") return io::DateOrder::monthFirst;
  if (order == "ymd") return io::DateOrder::yearFirst;
  return std::nullopt;
}

io::ReadOptions toReadOptions(const Json& options) {
  const auto decimal = optionalAt<std::string>(options, "decimal");
  const auto header = optionalAt<std::string>(options, "header");

  return {.delimiter = delimiterOf(options),
          .decimal = decimal ? std::optional(decimal->front()) : std::nullopt,
          .dateOrder = dateOrderOf(options),
          .header = header ? std::optional(header == "yes") : std::nullopt,
          .skipRows = optionalAt<Index>(options, "skip-rows"),
          .skipFooter = optionalAt<Index>(options, "skip-footer"),
          .encoding = optionalAt<std::string>(options, "encoding"),
          .missing = optionalAt<std::vector<std::string>>(options, "missing"),
          .textColumns =
              optionalAt<std::vector<std::string>>(options, "text").value_or(std::vector<std::string>()),
          .transpose = options["transpose"],
          .spacing = optionalAt<Vector3>(options, "spacing"),
          .unit = optionalAt<std::string>(options, "unit")};
}

}  // namespace

std::span<const Field> fileFields() {
  static const std::vector<Field> fields{
      {.id = "delimiter",
       .label = "Delimiter",
       .help = "What separates the fields of a text file: one character, tab or whitespace",
       .kind = FieldKind::text},
      {.id = "decimal",
       .label = "Decimal mark",
       .help = "The decimal mark of a text file",
       .kind = FieldKind::choice,
       .choices = {{".", "Point: 1,234.5"}, {",", "Comma: 1.234,5"}}},
      {.id = "date-order",
       .label = "Dates",
       .help = "Whether a date such as 03/04/25 has the day, the month or the year first",
       .kind = FieldKind::choice,
       .choices = {{"dmy", "Day first: 31/12/2025"},
                   {"mdy", "Month first: 12/31/2025"},
                   {"ymd", "Year first: 25/12/31"}}},
      {.id = "header",
       .label = "Header",
       .help = "Whether the first row names the columns",
       .kind = FieldKind::choice,
       .choices = {{"yes", "The first row has names"}, {"no", "The first row is data"}}},
      {.id = "skip-rows",
       .label = "Skip rows",
       .help = "Lines to pass over at the top of a text file",
       .kind = FieldKind::integer,
       .min = 0,
       .max = 1e15},
      {.id = "skip-footer",
       .label = "Skip rows at the end",
       .help = "Lines to pass over at the end of a text file; 0 keeps a row of totals",
       .kind = FieldKind::integer,
       .min = 0,
       .max = 1e15},
      {.id = "encoding",
       .label = "Encoding",
       .help = "The encoding of a text file, such as windows-1252 or utf-16; UTF-8 by default",
       .kind = FieldKind::text},
      {.id = "missing",
       .label = "Missing values",
       .help = "What stands for a missing value in a text file, in place of NA, NaN and the like",
       .kind = FieldKind::text,
       .count = Field::anyCount},
      {.id = "text",
       .label = "Text columns",
       .help = "Columns of a text file to keep as text, whatever they look like",
       .kind = FieldKind::text,
       .count = Field::anyCount},
      {.id = "transpose",
       .label = "Transpose a 2D array",
       .help = "Read a 2D array with its rows as the table's columns",
       .fallback = false},
      spacingField(),
      unitField()};
  return fields;
}

io::Contents readSource(const Executor& executor, const std::filesystem::path& path, const Json& options) {
  io::Contents contents = io::readFile(executor, path, toReadOptions(options));
  contents.data = toDevice(executor, std::move(contents.data));
  return contents;
}

}  // namespace warplens::project
