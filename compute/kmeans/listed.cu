// Labels the rows that the shortlist left undecided. They are too few to fill the card by themselves, so the
// centres are shared out too.
#include "compute/kmeans/nearest.cuh"

namespace warplens::cuda {
namespace listing {
namespace {

using clustering::CentersView;
using clustering::PointsView;

/// A distance and then a label, so that the least is the nearest centre, and the first of equals.
using Ranking = unsigned long long;

struct Rows {
  const Index* numbers;
  /// Where they lie in the table, each coordinate would be a wait for memory.
  PointsView copy;
  Ranking* nearest;
};

/// The last row fills the last quad.
__global__ __launch_bounds__(blockSize) void copyRows(PointsView points, Rows listed, float* copy) {
  for (Index i = threadIndex(); i < listed.copy.stride * points.columns; i += threadCount()) {
    const Index row = listed.numbers[std::min(i % listed.copy.stride, listed.copy.rows - 1)];
    copy[i] = points.at(row, static_cast<int>(i / listed.copy.stride));
    if (i < listed.copy.stride) listed.nearest[i] = ~Ranking{0};
  }
}

/// A thread takes a quad of rows and a tile of centres.
__global__ __launch_bounds__(blockSize, 2) void rankCenters(CentersView centers, Rows listed) {
  const Index quads = listed.copy.stride / quadSize;
  for (Index i = threadIndex(); i < quads * divideUp(centers.k, CentersView::tile); i += threadCount()) {
    const Index firstRow = i % quads * quadSize;
    const auto firstCenter = static_cast<Label>(i / quads * CentersView::tile);
    Nearest nearest;
    nearest.approach<CentersView::tile>(centers, firstCenter,
                                        [&](int column) { return quadAt(listed.copy.at(firstRow, column)); });
#pragma unroll
    for (int row = 0; row < quadSize; ++row) {
      atomicMin(listed.nearest + firstRow + row,
                Ranking{nearest.distances[row]} << 32 | static_cast<unsigned>(nearest.label(row)));
    }
  }
}

/// A warp takes a row.
__global__ __launch_bounds__(blockSize) void moveRows(Totals totals, Step step, Rows listed) {
  const BlockSums sums(totals);
  const auto lane = static_cast<int>(threadIdx.x % lanesPerWarp);
  const int columns = step.points.columns;
  Index moved = 0;
  for (Index i = threadIndex() / lanesPerWarp; i < listed.copy.rows; i += threadCount() / lanesPerWarp) {
    Label& label = step.labels[listed.numbers[i]];
    const Label before = label;
    const auto after = static_cast<Label>(listed.nearest[i]);
    __syncwarp();
    if (after == before) continue;
    for (int column = lane; column < columns; column += lanesPerWarp)
      step.transfer(before, after, column, step.unitsOf(listed.copy.at(i, column)), sums);
    if (lane != 0) continue;
    step.transfer(before, after, columns, 1, sums);
    label = after;
    ++moved;
  }
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

}  // namespace
}  // namespace listing

void relabelListed(const Executor& executor, const Step& step, const Index* rows, Index count) {
  constexpr Index mostBlocks = 1 << 16;
  const Index quads = divideUp(count, quadSize);
  const auto copy = executor.allocate<float>(quads * quadSize * step.points.columns, MemoryUse::scratch);
  const auto nearest = executor.allocate<listing::Ranking>(quads * quadSize, MemoryUse::scratch);
  const listing::Rows listed{
      rows, {copy.data(), count, quads * quadSize, step.points.columns}, nearest.data()};
  listing::copyRows<<<blocksFor(copy.size(), mostBlocks), blockSize, 0, executor.stream()>>>(
      step.points, listed, copy.data());
  checkLaunch();
  const Index tiles = divideUp(step.centers.k, clustering::CentersView::tile);
  listing::rankCenters<<<blocksFor(quads * tiles, mostBlocks), blockSize, 0, executor.stream()>>>(
      step.centers, listed);
  checkLaunch();
  launchSumming(executor.stream(), listing::moveRows, count * lanesPerWarp, Totals(step.sums, step.slots()),
                step, listed);
}

}  // namespace warplens::cuda
