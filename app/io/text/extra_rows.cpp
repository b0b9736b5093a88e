#include "app/io/text/extra_rows.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "app/io/basics/scan.hpp"

namespace warplens::io {
namespace {

Index rowsOfAll(const Cells& cells) {
  return cells.shards().sum(cells.size());
}

enum class TotalLabel : std::uint8_t {
  none,
  atStart,  ///< "Total sales" may be a total, and "Total Energies" is a firm.
  whole,    ///< "Total" and "Grand total:" say nothing else.
};

TotalLabel labelOf(const Cells& cells) {
  const std::string last = cells.last();
  std::string_view label = last;
  if (isOneOf(label.substr(0, 6), {"grand "})) label.remove_prefix(6);
  if (isOneOf(label, {"all"})) return TotalLabel::whole;
  const std::size_t end = label.find_first_of(" :");
  if (!isOneOf(label.substr(0, end),
               {"total", "totals", "totale", "totaal", "totalt", "sum", "summe", "gesamt"}))
    return TotalLabel::none;
  return label.find_first_not_of(" :", end) == std::string_view::npos ? TotalLabel::whole
                                                                      : TotalLabel::atStart;
}

bool endsInLabel(const Cells& cells) {
  return labelOf(cells) != TotalLabel::none;
}

/// Where the rows above all have a name.
bool endsInGap(const Cells& cells) {
  if (!cells.last().empty()) return false;
  const Index named = cells.scan(Index{0}, [](Index& count, Index row, std::string_view cell) {
    count = row;
    return !cell.empty() && !isNumber(cell);
  });
  return named == rowsOfAll(cells) - 1;
}

bool endsInMissing(const Shards& shards, const ArrayView& values) {
  const Partition rows = shards.partitionOf(values.size);
  return shards.any(rows.own().contains(rows.total() - 1) && values.isMissing(values.size - 1));
}

bool endsInSum(const Cells& cells, const Notation& notation) {
  const auto numberOf = [&](std::string_view cell) {
    return parseNumber<double>(splitUnit(cell).number, notation.decimal);
  };
  const double total = numberOf(cells.last()).value_or(0);
  if (total == 0) return false;
  const double sum =
      cells.scan(0.0, [&, above = rowsOfAll(cells) - 1](double& partial, Index row, std::string_view cell) {
        partial += numberOf(cell).value_or(0);
        return row + 1 < above;
      });
  constexpr double rounding = 1e-3;  // A spreadsheet adds more digits than it saves.
  return std::abs(sum - total) <= rounding * std::abs(total);
}

}  // namespace

void dropEmptyRows(std::vector<Cells>& columns, const Notation& notation) {
  const auto isEmpty = [&](Index row) {
    if (columns.size() == 1 && columns.front().untrimmed(row).empty()) return false;
    return std::ranges::all_of(columns, [&](const Cells& cells) {
      return cells[row].empty() && (notation.ignoresQuoting || !cells.isQuoted(row));
    });
  };
  const auto rows = std::views::iota(Index{0}, columns.front().size());
  if (std::ranges::none_of(rows, isEmpty)) return;
  const auto kept = std::make_shared<std::vector<Index>>();
  std::ranges::remove_copy_if(rows, std::back_inserter(*kept), isEmpty);
  for (Cells& cells : columns) cells.keepOnly(kept);
}

std::optional<Note> dropTotals(std::vector<Cells>& columns, const Notation& notation, bool mayDrop) {
  const Index rows = rowsOfAll(columns.front());
  if (rows < 2) return std::nullopt;
  const auto labelled = std::ranges::find_if(columns, endsInLabel);
  if (labelled == columns.end() && !endsInGap(columns.front())) return std::nullopt;

  const auto sums =
      std::ranges::count_if(columns, [&](const Cells& cells) { return endsInSum(cells, notation); });
  const auto numbers = std::ranges::count_if(
      columns, [](const Cells& cells) { return isNumber(splitUnit(cells.last()).number); });
  const bool isBlank = labelled == columns.end();
  const bool isPlain = !isBlank && labelOf(*labelled) == TotalLabel::whole;
  // One sum may be chance, so it needs a plain label, or a blank one and no number that speaks against it.
  const bool isSure = isPlain || (rows > 2 && (sums > 1 || (isBlank && sums == numbers)));
  if (mayDrop && sums > 0 && isSure) {
    for (Cells& cells : columns) cells.dropLast();
    return Note{"the last row adds up those above it, and was left out; to keep it, skip 0 rows at the end",
                "skip-footer"};
  }
  if (isBlank && (sums == 0 || !mayDrop)) return std::nullopt;
  const std::string label = isBlank ? "which has no name" : std::format("\"{}\"", labelled->last());
  return Note{
      std::format("the last row, {}, was kept as data; if it is a total, skip 1 row at the end", label),
      "skip-footer"};
}

bool mayHaveExtraRows(const Shards& shards, const SplitColumns& split) {
  const auto columns = std::views::iota(Index{0}, std::ssize(split.cells));
  const auto hintsAtTotals = [&](Index i) {
    const std::optional<Column>& numbers = split.numbers[i];
    if (!numbers) return endsInLabel(split.cells[i]) || (i == 0 && endsInGap(split.cells[i]));
    return i == 0 && holdsTimes(numbers->kind) && endsInMissing(shards, numbers->values.view());
  };
  const auto mayBeEmpty = [&](Index row) {
    return std::ranges::all_of(columns, [&](Index i) {
      const std::optional<Column>& numbers = split.numbers[i];
      return numbers ? numbers->values.view().isMissing(row) : split.cells[i][row].empty();
    });
  };
  const std::optional<Column>& first = split.numbers.front();
  const auto rows = std::views::iota(Index{0}, first ? first->values.size() : split.cells.front().size());
  return std::ranges::any_of(columns, hintsAtTotals) ||
         (split.numbersHaveBlanks && shards.any(std::ranges::any_of(rows, mayBeEmpty)));
}

}  // namespace warplens::io
