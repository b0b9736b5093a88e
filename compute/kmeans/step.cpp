#include "compute/kmeans/step.hpp"

#include <array>

#include "compute/backend/loops.hpp"
#include "compute/kmeans/simd/leaders.hpp"

namespace warplens::cpu {
namespace {

using clustering::CentersView;
using clustering::Label;
using clustering::Leaders;
using clustering::noLabel;
using clustering::Step;

WARPLENS_VECTORIZED Label nearestByDifferences(const Step& step, Index row) {
  float least = floatInfinity;
  Label nearest = noLabel;
  for (Label first = 0; first < step.centers.k; first += CentersView::tile) {
    std::array<float, CentersView::tile> distances{};
    for (int column = 0; column < step.points.columns; ++column) {
      const float coordinate = step.points.at(row, column);
      const float* const centers = &step.centers.at(first, column);
      for (int i = 0; i < CentersView::tile; ++i)
        distances[i] = clustering::addSquare(distances[i], coordinate, centers[i]);
    }
    for (int i = 0; i < CentersView::tile; ++i) {
      nearest = distances[i] < least ? first + i : nearest;
      least = std::min(least, distances[i]);
    }
  }
  return nearest;
}

/// Gives how many rows moved.
Index relabelBlock(Step step, Index firstRow, const Leaders& leaders, const float* squaredLengths,
                   Sums sums) {
  const clustering::Shortlist shortlist(step.points.columns);
  Index moved = 0;
  for (Index i = 0; i < Leaders::rows; ++i) {
    const Index row = firstRow + i;
    const Label before = step.first ? noLabel : step.labels[row];
    Label after = leaders.labels[i];
    if (after != noLabel &&
        !shortlist.decides(leaders.leads[i], leaders.squaredLengths[i], squaredLengths[after]))
      after = nearestByDifferences(step, row);
    if (step.first || after != before) step.labels[row] = after;
    if (after == before) continue;
    step.tallyMove(row, before, after, sums);
    ++moved;
  }
  return moved;
}

}  // namespace

void relabel(const Executor& executor, const Step& step) {
  std::vector<float> squaredLengths(step.centers.k);
  for (Label center = 0; center < step.centers.k; ++center) {
    double sum = 0;
    for (int column = 0; column < step.centers.columns; ++column)
      sum += std::pow(double{step.centers.at(center, column)}, 2);
    squaredLengths[center] = static_cast<float>(sum);
  }
  std::vector<float> biases(squaredLengths.size());
  std::ranges::transform(
      squaredLengths, biases.begin(),
      std::bind_front(&clustering::Shortlist::bias, clustering::Shortlist(step.points.columns)));

  const Index cost = divideUp(Index{step.centers.k} * step.points.columns, 1 << 14);
  const Index blocksPerChunk = divideUp(chunkSize / Leaders::rows, cost);
  const auto relabelBlocks = [&](Index begin, Index end, Sums sums) {
    for (Index row = begin * Leaders::rows; row < end * Leaders::rows; row += Leaders::rows) {
      const Leaders leaders = findLeaders(step.points, row, step.centers, biases.data());
      sums.add(step.movesSlot(), relabelBlock(step, row, leaders, squaredLengths.data(), sums));
    }
  };
  const std::vector<Index> changes =
      tallyChunks(executor, step.points.stride / Leaders::rows, step.slots(), relabelBlocks, blocksPerChunk);
  std::ranges::transform(changes, std::span(step.sums, changes.size()), step.sums, std::plus{});
}

}  // namespace warplens::cpu
