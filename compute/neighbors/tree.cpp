#include "compute/neighbors/tree.hpp"

#include <format>

#include "base/error.hpp"
#include "compute/neighbors/tree_rules.hpp"

namespace warplens::neighbors {
namespace {

using clustering::Axis;
using clustering::WeightedColumn;
using clustering::WeightedRows;

constexpr int mostColumnsForBoxes = 6;
constexpr int smallLeafBits = 4;

bool varies(const Axis& axis) {
  return axis.spread.min < axis.spread.max;
}

std::vector<WeightedColumn> scaleVaryingColumns(const std::vector<Column>& columns,
                                                const std::vector<Axis>& axes) {
  double typical = 0;
  for (const Axis& axis : axes) typical = std::max(typical, axis.typicalDeviation() / axis.divisor);
  std::vector<WeightedColumn> scaled;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!varies(axes[i])) continue;
    scaled.push_back({columns[i].values.view(), scaleToUnit(typical) / axes[i].divisor});
    if (axes[i].reach() * scaled.back().weight > 1e140) {
      throw ParameterError("columns", std::format("column \"{}\" has outliers too far away to measure; "
                                                  "leave out those rows",
                                                  columns[i].name));
    }
  }
  return scaled;
}

void sortIntoNodes(const Executor& executor, const Stage& stage, const TreeView& tree,
                   const WeightedRows& rows, Words& order) {
  for (int level = 0; level < tree.depth; ++level) {
    stage.report(executor, level, tree.depth);
    const OrderedRows points{rows, order.view(), tree.count};
    const int nodeBits = tree.depth - level + tree.leafBits;
    const auto cuts = executor.allocate<Cut>(divideUp(tree.count, Index{1} << nodeBits));
    const auto spreads = executor.allocate<double>(cuts.size() * rows.count);
    forEach(executor, spreads.size(), MeasureSpread{points, nodeBits, spreads.data()},
            MeasureSpread::samples);
    forEach(executor, cuts.size(), ChooseCut{points, nodeBits, spreads.data(), cuts.data()}, rows.count);
    const int bits = level + KeyAlongCut::valueBits;
    Words keys = Words::allocate(executor, tree.count, bits > 32);
    forEach(executor, tree.count, KeyAlongCut{points, nodeBits, cuts.data(), keys.view()});
    sortByKey(executor, keys, order, bits);
    executor.finish();  // Or a stop would have to wait for all the levels.
  }
}

}  // namespace

bool needsSketch(const clustering::Points& measured) {
  return std::ranges::count_if(measured.axes, varies) > mostColumnsForBoxes;
}

Tree buildTree(const Executor& executor, const Stage& stage, const std::vector<Column>& columns,
               const clustering::Points& measured) {
  const Index rowCount = measured.incomplete.size();
  stage.report(executor, 0, 1);
  const auto scaled = executor.upload(scaleVaryingColumns(columns, measured.axes));
  const WeightedRows rows{scaled.data(), static_cast<int>(scaled.size())};
  DistinctRows distinct = findDistinctRows(executor, rows, measured.incomplete, measured.complete);

  TreeView view{.count = static_cast<Point>(distinct.firsts.size()),
                .pairs = std::max(static_cast<int>(divideUp(rows.count, 2)), 1),
                .leafBits = needsSketch(measured) ? sketchLeafBits : smallLeafBits};
  view.depth = std::bit_width(static_cast<unsigned>(view.count - 1) >> view.leafBits);
  sortIntoNodes(executor, stage, view, rows, distinct.firsts);

  Tree tree{.coordinates = executor.allocate<ColumnPair>(Index{view.count} * view.pairs),
            .boxes = executor.allocate<ColumnPair>(Index{4} * view.firstLeaf() * view.pairs),
            .view = view,
            .pointOfRow = executor.allocate<Point>(rowCount),
            .repeats = executor.allocate<std::uint32_t>(view.count),
            .hashes = distinct.hashes};
  tree.view.coordinates = tree.coordinates.data();
  tree.view.boxes = tree.boxes.data();
  forEach(
      executor, view.count,
      PlacePoint{
          {rows, distinct.firsts.view(), view.count}, tree.view, tree.pointOfRow.data(), tree.repeats.data()},
      view.pairs);
  forEach(executor, rowCount,
          PlaceRepeat{distinct.firstOfRow.data(), tree.pointOfRow.data(), tree.repeats.data()});
  forNodesUpward(executor, tree.view, BoundNode{tree.view});
  if (needsSketch(measured)) tree.sketch = makeSketch(executor, tree.view);
  return tree;
}

}  // namespace warplens::neighbors
