#include <algorithm>
#include <format>

#include "app/io/text/column_types.hpp"
#include "app/io/text/decimal_mark.hpp"
#include "app/io/text/extra_rows.hpp"
#include "app/io/text/split.hpp"
#include "app/io/text/text_file.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

/// A delimiter at the end of every line makes a column with neither a name nor a value.
void dropSpareColumns(SplitColumns& split, const std::vector<std::string>& names) {
  const auto lastIsBlank = [&] {
    return !split.numbers.back() &&
           !split.cells.back().find([](std::string_view cell) { return !cell.empty(); });
  };
  while (split.cells.size() > 1 && names[split.cells.size() - 1].empty() && lastIsBlank()) {
    split.cells.pop_back();
    split.numbers.pop_back();
  }
}

std::string nameOfColumn(const TextLayout& layout, Index column) {
  return layout.names[column].empty() ? defaultColumnName(column) : layout.names[column];
}

bool hasFractions(const std::optional<Array>& numbers) {
  return numbers && isFloat(numbers->type());
}

/// Nothing if the text is needed of some column that was taken for plain numbers.
std::optional<Contents> interpret(const Executor& executor, SplitColumns split, const TextLayout& layout,
                                  const ReadOptions& options) {
  const bool allText = split.isAllText();
  if (!allText && mayHaveExtraRows(split)) return std::nullopt;
  if (allText) dropEmptyRows(split.cells);
  dropSpareColumns(split, layout.names);

  std::vector<Note> notes = layout.notes;
  const Notation notation{
      options.decimal ? *options.decimal : chooseDecimalMark(split.cells, layout.delimiter, notes),
      options.missing, options.dateOrder};
  if (notation.decimal != '.' && std::ranges::any_of(split.numbers, hasFractions)) return std::nullopt;
  if (auto note = allText && !options.skipFooter ? dropTotals(split.cells, notation) : std::nullopt)
    notes.push_back(*note);

  Table table;
  for (Index i = 0; i < std::ssize(split.cells); ++i) {
    executor.report("Converting columns", i, std::ssize(split.cells));
    const Cells cells = std::move(split.cells[i]);
    const std::string name = nameOfColumn(layout, i);
    ParsedColumn parsed;
    if (const std::optional<Array>& numbers = split.numbers[i]) {
      parsed.column.values = *numbers;
    } else if (std::ranges::count(options.textColumns, name) > 0) {
      parsed.column = keepAsText(executor, cells, notation);
    } else {
      parsed = parseColumn(executor, cells, notation);
    }
    if (parsed.note)
      notes.push_back({std::format("column \"{}\" {}", name, parsed.note->text), parsed.note->parameter});
    parsed.column.name = name;
    table.append(std::move(parsed.column));
  }
  for (const std::string& name : options.textColumns) {
    if (table.find(name) == nullptr)
      throw ParameterError("text", std::format("there is no column \"{}\"", name));
  }
  return Contents{std::move(table), std::move(notes)};
}

}  // namespace

Contents readText(const Executor& executor, const std::filesystem::path& path, const ReadOptions& options) {
  TextSource source(executor, path, options);
  const Index width = std::ssize(source.layout().names);
  if (width > maxColumns) {
    throw Error(
        std::format("it has {}, and the limit is {}", formatCount(width, "column"), formatCount(maxColumns)));
  }

  std::vector<bool> asText(width);
  for (Index i = 0; i < width; ++i)
    asText[i] = std::ranges::count(options.textColumns, nameOfColumn(source.layout(), i)) > 0;
  const Notation notation{options.decimal.value_or('.'), options.missing};
  // With every column as text there is always an answer.
  for (;; asText.assign(width, true)) {
    if (auto contents = interpret(executor, splitIntoColumns(executor, source, notation, asText),
                                  source.layout(), options))
      return std::move(*contents);
  }
}

}  // namespace warplens::io
