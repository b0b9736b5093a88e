#include "compute/expression/brush.hpp"

#include <utility>

#include "compute/core/stored_range.hpp"
#include "compute/expression/brush_rules.hpp"
#include "compute/expression/program.hpp"

namespace warplens::expression {
namespace {

SelectBox::Side sideOfBox(const Array& values, Interval range) {
  return visitScalar(values.type(), [&]<class T>(T) {
    const StoredRange<T> stored = rangeWhere<T>(values.rescale(), [&](double value) {
                                    return value >= range.low;
                                  }).within(rangeUpTo<T>(values.rescale(), range.high));
    return SelectBox::Side{values.view(), toSortKey(stored.low), toSortKey(stored.high)};
  });
}

/// One axis of the grid over a polygon, in the polygon's coordinates.
class LassoAxis {
 public:
  /// A spare cell at each end keeps rounding from putting a row of the polygon off the grid.
  LassoAxis(const Term& polygon, int axis)
      : logarithmic_(polygon.arguments[axis].op == Op::log10),
        load_(logarithmic_ ? &polygon.arguments[axis].arguments.front() : &polygon.arguments[axis]),
        cellWidth_((polygon.table[2 + axis] - polygon.table[axis]) / (SelectLasso::bins - 2)),
        range_{polygon.table[axis] - cellWidth_, polygon.table[2 + axis] + cellWidth_} {}

  /// It is a column, and its cells are far wider than any rounding in the test of a side.
  [[nodiscard]] bool isUsable() const {
    const double magnitude = std::max(-range_.low, range_.high);
    return load_->op == Op::load && magnitude < (logarithmic_ ? 100 : 1e100) &&
           cellWidth_ > 1e-12 * magnitude + (logarithmic_ ? 1e-12 : 1e-100);
  }

  [[nodiscard]] int input() const { return load_->first; }

  [[nodiscard]] EvenBins bins(const Executor& executor) const {
    const Interval values =
        logarithmic_ ? Interval{std::pow(10, range_.low), std::pow(10, range_.high)} : range_;
    return {executor, values, SelectLasso::bins, Closed::left, logarithmic_};
  }

  /// Slot s reaches from position s to s + 1.
  [[nodiscard]] double position(double coordinate) const {
    return (coordinate - range_.low) / cellWidth_ + 1;
  }
  [[nodiscard]] double middleOf(int slot) const { return range_.low + (slot - 0.5) * cellWidth_; }

 private:
  bool logarithmic_;
  const Term* load_;
  double cellWidth_;
  Interval range_;
};

/// The tables of a SelectLasso, on the host.
class LassoGrid {
 public:
  std::vector<SelectLasso::Cover> cells =
      std::vector(std::size_t{SelectLasso::slots} * SelectLasso::slots, SelectLasso::outside);
  std::vector<int> firstSides{0};
  std::vector<SelectLasso::Side> sides;

  LassoGrid(const std::vector<double>& table, const LassoAxis& x, const LassoAxis& y) {
    for (int line = 0; line < SelectLasso::slots; ++line) {
      for (std::size_t to = 4, from = table.size() - 2; to < table.size(); from = to, to += 2)
        trace({table[from], table[from + 1], table[to], table[to + 1]}, line, x, y);
      fill(line, x, y);
      firstSides.push_back(static_cast<int>(sides.size()));
    }
  }

 private:
  /// In cells. It is many times what a position may be off by.
  static constexpr double margin = 0.05;

  /// Notes the side if it reaches the line, and marks the cells that it touches there.
  void trace(const SelectLasso::Side& side, int line, const LassoAxis& x, const LassoAxis& y) {
    const double from = y.position(side[1]);
    const double to = y.position(side[3]);
    const Interval band{line - margin, line + 1 + margin};
    if (std::max(from, to) < band.low || std::min(from, to) > band.high) return;
    sides.push_back(side);
    const auto columnAt = [&](double height, double ifLevel) {
      const double share = from == to ? ifLevel : std::clamp((height - from) / (to - from), 0.0, 1.0);
      return x.position(std::lerp(side[0], side[2], share));
    };
    const auto [left, right] = std::minmax({columnAt(band.low, 0), columnAt(band.high, 1)});
    for (auto column = static_cast<int>(left - margin); column <= right + margin; ++column)
      cells[line * SelectLasso::slots + column] = SelectLasso::onOutline;
  }

  /// Cells are alike from one touch of the outline to the next.
  void fill(int line, const LassoAxis& x, const LassoAxis& y) {
    SelectLasso::Cover* const covers = cells.data() + Index{line} * SelectLasso::slots;
    for (int column = 1; column < SelectLasso::slots; ++column) {
      if (covers[column] == SelectLasso::onOutline) continue;
      covers[column] = covers[column - 1];
      if (covers[column] != SelectLasso::onOutline) continue;
      const Index passes =
          std::count_if(sides.begin() + firstSides.back(), sides.end(), [&](const auto& side) {
            return passesRightOf(x.middleOf(column), y.middleOf(line), &side[0], &side[2]);
          });
      covers[column] = passes % 2 == 1 ? SelectLasso::inside : SelectLasso::outside;
    }
  }
};

void selectLasso(const Executor& executor, const Term& polygon, const std::vector<Array>& inputs,
                 bool narrows, const Buffer<std::uint64_t>& flags) {
  const LassoAxis x(polygon, 0);
  const LassoAxis y(polygon, 1);
  const EvenBins columns = x.bins(executor);
  const EvenBins lines = y.bins(executor);
  const auto along = [](const Array& values, const EvenBins& bins) {
    return SelectLasso::Axis{values.view(), bins.binning(values.rescale())};
  };
  const std::vector<double>& table = polygon.table;
  const LassoGrid grid(table, x, y);
  const auto cells = executor.upload(grid.cells);
  const auto firstSides = executor.upload(grid.firstSides);
  const auto sides = executor.upload(grid.sides);
  forEach(executor, flags.size(),
          SelectLasso{along(inputs[x.input()], columns),
                      along(inputs[y.input()], lines),
                      cells.data(),
                      firstSides.data(),
                      sides.data(),
                      {table[0], table[1], table[2], table[3]},
                      narrows,
                      flags.data()},
          batchSize);
}

struct Brushes {
  SelectBox box;
  std::vector<const Term*> polygons;

  bool add(const Term& term, const std::vector<Array>& inputs) {
    if (const std::optional<Term> range = asBetween(term)) {
      if (box.count == SelectBox::mostSides) return false;
      box.sides[box.count++] =
          sideOfBox(inputs[range->arguments[0].first], {range->table[0], range->table[1]});
      return true;
    }
    if (term.op == Op::inside) {
      polygons.push_back(&term);
      return std::ranges::all_of(term.table, [](double number) { return std::isfinite(number); }) &&
             LassoAxis(term, 0).isUsable() && LassoAxis(term, 1).isUsable();
    }
    return term.op == Op::logicalAnd && add(term.arguments[0], inputs) && add(term.arguments[1], inputs);
  }
};

}  // namespace

bool selectBrushed(const Executor& executor, const Term& condition, const std::vector<Array>& inputs,
                   const Buffer<std::uint64_t>& flags) {
  Brushes brushes{.box = {.flags = flags.data()}};
  if (!brushes.add(condition, inputs)) return false;
  bool narrows = brushes.box.count > 0;
  if (narrows) forEach(executor, flags.size(), brushes.box, batchSize);
  for (const Term* polygon : brushes.polygons)
    selectLasso(executor, *polygon, inputs, std::exchange(narrows, true), flags);
  return true;
}

}  // namespace warplens::expression
