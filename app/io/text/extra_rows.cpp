#include "app/io/text/extra_rows.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "app/io/text/scan.hpp"

namespace warplens::io {
namespace {

std::string_view lastOf(const Cells& cells) {
  return cells[cells.size() - 1];
}

bool endsInLabel(const Cells& cells) {
  const std::string_view firstWord = lastOf(cells).substr(0, lastOf(cells).find_first_of(" :"));
  return isOneOf(firstWord,
                 {"total", "totals", "totale", "totaal", "totalt", "grand", "sum", "summe", "gesamt"});
}

bool endsInSum(const Cells& cells, const Notation& notation) {
  const auto numberOf = [&](std::string_view cell) {
    return parseNumber<double>(splitUnit(cell).number, notation.decimal);
  };
  const double total = numberOf(lastOf(cells)).value_or(0);
  if (total == 0) return false;
  double sum = 0;
  for (Index row = 0; row + 1 < cells.size(); ++row) sum += numberOf(cells[row]).value_or(0);
  constexpr double rounding = 1e-3;  // A spreadsheet adds more digits than it saves.
  return std::abs(sum - total) <= rounding * std::abs(total);
}

}  // namespace

void dropEmptyRows(std::vector<Cells>& columns) {
  const auto isEmpty = [&](Index row) {
    if (columns.size() == 1 && columns.front().untrimmed(row).empty()) return false;
    return std::ranges::all_of(columns, [&](const Cells& cells) { return cells[row].empty(); });
  };
  const auto rows = std::views::iota(Index{0}, columns.front().size());
  if (std::ranges::none_of(rows, isEmpty)) return;
  const auto kept = std::make_shared<std::vector<Index>>();
  std::ranges::remove_copy_if(rows, std::back_inserter(*kept), isEmpty);
  for (Cells& cells : columns) cells.keepOnly(kept);
}

std::optional<Note> dropTotals(std::vector<Cells>& columns, const Notation& notation) {
  if (columns.front().size() < 2) return std::nullopt;
  const auto labelled = std::ranges::find_if(columns, endsInLabel);
  if (labelled == columns.end() ||
      std::ranges::none_of(columns, [&](const Cells& cells) { return endsInSum(cells, notation); })) {
    return std::nullopt;
  }
  Note note{
      std::format(
          "the last row, \"{}\", adds up those above it and was left out; to keep it, skip 0 rows at the end",
          lastOf(*labelled)),
      "skip-footer"};
  for (Cells& cells : columns) cells.dropLast();
  return note;
}

}  // namespace warplens::io
