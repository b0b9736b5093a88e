// Labels the rows whose best score leads clearly; see clustering::Shortlist.
#include "compute/kmeans/contest.cuh"

namespace warplens::cuda {
namespace scoring {
namespace {

using clustering::Shortlist;

/// A squared length, and that of what rounding to float16 leaves out.
template <class Way>
struct Length {
  float squared = 0;
  float ofRest = 0;

  __device__ void add(float first, float second) {
    squared = fmaf(second, second, fmaf(first, first, squared));
    if constexpr (Way::isCoarse) {
      const float2 rest = Halves::of(first, second).rest;
      ofRest = fmaf(rest.y, rest.y, fmaf(rest.x, rest.x, ofRest));
    }
  }

  /// Its share of the error that rounding gives a squared distance. Twice the product of one vector's rest
  /// with another vector is at most |rest|² / r + r |other|² for any r, which is least if r is their ratio.
  [[nodiscard]] __device__ float roundingError() const {
    constexpr float ratio = 0x1p-12F;
    return Way::isCoarse ? ratio * squared + (1 / ratio + 1) / (lift * lift) * ofRest : 0;
  }

  /// As if it were so much longer that the tolerance covers that too.
  [[nodiscard]] __device__ float counted(Shortlist shortlist) const {
    return Way::isCoarse ? squared + roundingError() / shortlist.tolerance : squared;
  }
};

/// A block for each panel. The first of each sweep also finds the biases.
template <class Way>
__global__ __launch_bounds__(Panel::size) void packCenters(clustering::CentersView centers,
                                                           Shortlist shortlist, PackedCenters packed) {
  const auto sweep = static_cast<int>(blockIdx.x) / packed.panelsPerSweep;
  const auto panel = static_cast<int>(blockIdx.x) % packed.panelsPerSweep;
  const int center = sweep * centersPerSweep + static_cast<int>(threadIdx.x) / teamSize;
  const auto coordinate = [&](int strip, int turn) {
    const int column = columnOf(panel * Way::strips + strip, turn);
    return center < centers.k && column < centers.columns ? centers.at(center, column) : 0;
  };
  const uint2 left = Way::operandsOf(coordinate, 0);
  const uint2 right = Way::operandsOf(coordinate, 2);
  packed.panels[blockIdx.x].fragments[threadIdx.x] = {{left.x, right.x}, {left.y, right.y}};
  if (panel > 0) return;

  Length<Way> length;
  for (int strip = 0; strip * columnsPerStrip < centers.columns; ++strip) {
    length.add(coordinate(strip, 0), coordinate(strip, 1));
    length.add(coordinate(strip, 2), coordinate(strip, 3));
  }
  length = {sumOfTeam(length.squared), sumOfTeam(length.ofRest)};
  if (member() > 0) return;
  packed.squaredLengths[center] = length.counted(shortlist);
  const float bias = shortlist.bias(length.squared) + length.roundingError() / 2;
  packed.biases[center] = center < centers.k ? bias * lift * lift : -floatInfinity;
}

template <class Way>
__device__ void addSquares(Quad<Length<Way>>& lengths, const PanelColumns<Way>& columns) {
#pragma unroll
  for (const Strip& strip : columns.strips) {
#pragma unroll
    for (int row = 0; row < quadSize; ++row) {
      lengths[row].add(strip[0][row], strip[1][row]);
      lengths[row].add(strip[2][row], strip[3][row]);
    }
  }
}

/// The columns of `Held` panels are packed once, and stay in registers. With 0 there may be any number, which
/// every sweep reads again.
template <class Way, int Held>
__device__ Quad<Leaders> findLeaders(const clustering::PointsView& points, Index firstRow,
                                     Shortlist shortlist, const PackedCenters& centers, PanelQueue& panels) {
  using Columns = PanelColumns<Way>;
  Quad<Contest> contests;
  Quad<Length<Way>> lengths;
  PackedRows held[std::max(Held, 1)];
#pragma unroll
  for (int panel = 0; panel < Held; ++panel) {
    const Columns columns = Columns::load(points, firstRow, panel);
    addSquares(lengths, columns);
    held[panel] = columns.packed();
  }
  Columns next = Held == 0 ? Columns::load(points, firstRow, 0) : Columns{};
  for (int number = 0; number < centers.sweeps; ++number) {
    Sweep sweep(centers, number);
#pragma unroll
    for (int panel = 0; panel < Held; ++panel) sweep.add<Way>(held[panel], panels.next());
    for (int panel = 0; Held == 0 && panel < centers.panelsPerSweep; ++panel) {
      if (number == 0) addSquares(lengths, next);
      const PackedRows rows = next.packed();
      next = Columns::load(points, firstRow, panel + 1 < centers.panelsPerSweep ? panel + 1 : 0);
      sweep.add<Way>(rows, panels.next());
    }
#pragma unroll
    for (int row = 0; row < quadSize; ++row) contests[row].consider(sweep, row, Sweep::firstCenterOf(number));
  }
  Quad<Leaders> leaders;
#pragma unroll
  for (int row = 0; row < quadSize; ++row) {
    leaders[row] = contests[row].leaders();
    leaders[row].squaredLength = sumOfTeam(lengths[row].counted(shortlist));
    leaders[row].poolInTeam();
  }
  return leaders;
}

struct RowList {
  Index* rows;
  Index room;
  unsigned long long* count;

  __device__ void add(Index row) const {
    if (const auto place = static_cast<Index>(atomicAdd(count, 1)); place < room) rows[place] = row;
  }
};

template <class Way, int Held>
__global__ __launch_bounds__(threads, Held > 0 && Held <= 2 ? 3 : 2) void relabelDecided(
    Totals totals, Step step, Shortlist shortlist, PackedCenters centers, RowList undecided) {
  const BlockSums sums(totals);
  PanelQueue panels(centers);
  Index moved = 0;
  for (Index ofBlock = threadIndex() - threadIdx.x; ofBlock < step.points.stride; ofBlock += threadCount()) {
    const Index firstRow = ofBlock + threadIdx.x - member();
    // A warp past the last row still takes part in fetching the panels.
    const bool isSpare = firstRow >= step.points.stride;
    const Quad<Leaders> leaders =
        findLeaders<Way, Held>(step.points, isSpare ? 0 : firstRow, shortlist, centers, panels);
    if (isSpare) continue;
    QuadMoves moves(step, firstRow);
#pragma unroll
    for (int row = 0; row < quadSize; ++row) {
      const Leaders& found = leaders[row];
      if (found.label == noLabel) continue;
      if (shortlist.decides((found.best - found.second) / (lift * lift), found.squaredLength,
                            centers.squaredLengths[found.label])) {
        moves.after[row] = found.label;
      } else if (member() == 0) {
        undecided.add(firstRow + row);
      }
    }
    __syncwarp();  // Every member has read the labels that the first is about to replace.
    moved += moves.commit(step, firstRow, sums, member() == 0,
                          [&](const auto& tally) { forOwnColumns(step.points, firstRow, tally); });
    __syncwarp();
  }
  PanelQueue::drain();
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

/// It uses the first of the `Held` that has room for the columns. The last panels may then be all zeros.
template <class Way, int... Held>
Index relabelIn(const Executor& executor, const Step& step, const Buffer<Index>& undecided) {
  const auto needed = static_cast<int>(divideUp(step.points.columns, Way::strips * columnsPerStrip));
  const std::array plans{std::pair{Held, &relabelDecided<Way, Held>}...,
                         std::pair{needed, &relabelDecided<Way, 0>}};
  const auto [panelsPerSweep, kernel] =
      *std::ranges::find_if(plans, [&](const auto& plan) { return plan.first >= needed; });

  const Shortlist shortlist(step.points.columns);
  const auto sweeps = static_cast<int>(divideUp(step.centers.k, centersPerSweep));
  const auto panels = executor.allocate<Panel>(Index{sweeps} * panelsPerSweep);
  const auto biases = executor.allocate<float>(Index{sweeps} * centersPerSweep);
  const auto squaredLengths = executor.allocate<float>(biases.size());
  const PackedCenters centers{panels.data(), biases.data(), squaredLengths.data(), sweeps, panelsPerSweep};
  const auto count = executor.filled<unsigned long long>(1);

  packCenters<Way><<<static_cast<unsigned>(panels.size()), Panel::size, 0, executor.stream()>>>(
      step.centers, shortlist, centers);
  checkLaunch();
  launchSumming<threads>(executor.stream(), kernel, step.points.stride,
                         Totals(step.sums, step.slots(), PanelQueue::sharedBytes), step, shortlist, centers,
                         RowList{undecided.data(), undecided.size(), count.data()});
  return static_cast<Index>(executor.download(count).front());
}

}  // namespace
}  // namespace scoring

Index relabelByShortlist(const Executor& executor, const Step& step, Scoring scoring,
                         const Buffer<Index>& undecided) {
  return scoring == Scoring::rounded
             ? scoring::relabelIn<scoring::Rounded, 4, 6>(executor, step, undecided)
             : scoring::relabelIn<scoring::Split, 1, 2, 3, 4, 8>(executor, step, undecided);
}

}  // namespace warplens::cuda
