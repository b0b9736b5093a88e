// Relabelling by differences, and the choice between that and the shortlist.
#include "compute/kmeans/nearest.cuh"

namespace warplens::cuda {
namespace {

using clustering::CentersView;

constexpr int blocksAtOnce(int columns) {
  if (columns == 0) return 2;
  return columns <= 2 ? 4 : 3;
}

/// With a number of `Columns`, the coordinates are read once and stay in registers. With 0 there may be any
/// number. The first `Count` centres are tried at once, with no loop around them.
template <int Columns, int Count>
__global__ __launch_bounds__(blockSize, blocksAtOnce(Columns)) void relabelAll(Totals totals, Step step) {
  const BlockSums sums(totals);
  if (Columns > 0) step.points.columns = step.centers.columns = Columns;
  int moved = 0;
  for (Index row = threadIndex() * quadSize; row < step.points.stride; row += threadCount() * quadSize) {
    QuadMoves moves(step, row);
    Quad<float> held[std::max(Columns, 1)];
#pragma unroll
    for (int column = 0; column < Columns; ++column) held[column] = quadAt(step.points.at(row, column));
    const auto coordinatesOf = [&](int column) {
      return Columns > 0 ? held[column] : quadAt(step.points.at(row, column));
    };

    Nearest nearest;
    nearest.approach<Count>(step.centers, 0, coordinatesOf);
    // More at a time would reread the rows less, and waste more on padding.
    constexpr int atATime = Columns > 0 ? 4 : Count;
    for (Label first = Count; first < step.centers.k; first += atATime)
      nearest.approach<atATime>(step.centers, first, coordinatesOf);
#pragma unroll
    for (int i = 0; i < quadSize; ++i) moves.after[i] = nearest.label(i);
    moved += moves.commit(step, row, sums, true, [&](const auto& tally) {
      for (int column = 0; column < step.points.columns; ++column) tally(column, coordinatesOf(column));
    });
  }
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

template <int Count>
auto kernelFor(int columns) {
  constexpr int fewer = std::min(Count, 8);  // The registers hold no more.
  const std::array kernels{relabelAll<0, Count>, relabelAll<1, Count>, relabelAll<2, Count>,
                           relabelAll<3, fewer>, relabelAll<4, fewer>};
  return kernels.at(columns < std::ssize(kernels) ? columns : 0);
}

void relabelByDifferences(const Executor& executor, const Step& step) {
  auto kernel = kernelFor<CentersView::tile>(step.points.columns);
  if (step.centers.k <= 8) kernel = kernelFor<8>(step.points.columns);
  if (step.centers.k <= 4) kernel = kernelFor<4>(step.points.columns);
  launchSumming(executor.stream(), kernel, step.points.stride / quadSize, Totals(step.sums, step.slots()),
                step);
}

/// Each way is slower than the one before, and decides more rows.
std::vector<Scoring> scoringsFor(int columns, int k) {
  if (columns < 8 || k < 16) return {};
  if (columns <= 64 || k <= 64) return {Scoring::split};
  return {Scoring::rounded, Scoring::split};
}

}  // namespace

void relabel(const Executor& executor, const Step& step) {
  Step rest = step;
  for (const Scoring scoring : scoringsFor(step.points.columns, step.centers.k)) {
    const auto list = executor.allocate<Index>(step.points.stride / 8, MemoryUse::scratch);
    const Index undecided = relabelByShortlist(executor, rest, scoring, list);
    rest.first = false;
    if (undecided > list.size()) continue;
    if (undecided > 0) relabelListed(executor, rest, list.data(), undecided);
    return;
  }
  relabelByDifferences(executor, rest);
}

}  // namespace warplens::cuda
