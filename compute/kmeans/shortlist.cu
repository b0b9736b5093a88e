// Labels the rows whose best score leads clearly; see clustering::Shortlist.
#include "compute/backend/loops.hpp"
#include "compute/kmeans/scores.cuh"

namespace warplens::cuda {
namespace scoring {
namespace {

using clustering::Shortlist;

/// A block for each panel.
__global__ __launch_bounds__(Panel::size) void splitCenters(clustering::CentersView centers,
                                                            Shortlist shortlist, SplitCenters split) {
  const auto sweep = static_cast<int>(blockIdx.x) / split.strips;
  const auto strip = static_cast<int>(blockIdx.x) % split.strips;
  const int center = sweep * centersPerSweep + static_cast<int>(threadIdx.x) / teamSize;
  const auto coordinate = [&](int turn) {
    const int column = columnOf(strip, turn);
    return center < centers.k && column < centers.columns ? centers.at(center, column) : 0;
  };
  const Split left = Split::of(coordinate(0), coordinate(1));
  const Split right = Split::of(coordinate(2), coordinate(3));
  split.panels[blockIdx.x].fragments[threadIdx.x] = {{left.high, right.high}, {left.low, right.low}};
  if (columnOf(strip, 0) == 0) {
    split.biases[center] =
        center < centers.k ? shortlist.bias(split.squaredLengths[center]) * lift * lift : -floatInfinity;
  }
}

/// One row's best two scores so far. A NaN, which an incomplete row has throughout, never leads.
struct Leaders {
  float best = -floatInfinity;
  float second = -floatInfinity;
  Label label = noLabel;
  float squaredLength = 0;

  __device__ void consider(float score, Label center) {
    label = score > best ? center : label;
    second = fmaxf(second, fminf(score, best));
    best = fmaxf(best, score);
  }

  /// Afterwards all members agree, but for the label of a tie, which decides nothing.
  __device__ void poolInTeam() {
#pragma unroll
    for (int other = 1; other < teamSize; other *= 2) {
      squaredLength += __shfl_xor_sync(allLanes, squaredLength, other);
      second = fmaxf(second, __shfl_xor_sync(allLanes, second, other));
      consider(__shfl_xor_sync(allLanes, best, other), __shfl_xor_sync(allLanes, label, other));
    }
  }
};

__device__ void addSquares(Quad<Leaders>& leaders, const Strip& columns) {
#pragma unroll
  for (int i = 0; i < 4 * quadSize; ++i) {
    float& sum = leaders[i % quadSize].squaredLength;
    sum = clustering::addSquare(sum, columns[i / quadSize][i % quadSize], 0);
  }
}

__device__ void considerAll(Quad<Leaders>& leaders, const Sweep& sweep, Label firstCenter) {
#pragma unroll
  for (int row = 0; row < quadSize; ++row) {
    // Labels that count from the sweep's first centre are constants, which saves an addition for each.
    leaders[row].label -= firstCenter;
#pragma unroll
    for (int i = 0; i < productsPerSweep * 2; ++i)
      leaders[row].consider(sweep.scores[i / 2][row / 2][row % 2 * 2 + i % 2], Sweep::placeOf(i / 2) + i % 2);
    leaders[row].label += firstCenter;
  }
}

/// Rows of `Held` strips are split once, and stay in registers. With 0 there may be any number, which
/// every sweep reads again.
template <int Held>
__device__ Quad<Leaders> findLeaders(const clustering::PointsView& points, Index firstRow,
                                     const SplitCenters& centers, PanelQueue& panels) {
  Quad<Leaders> leaders;
  SplitStrip held[std::max(Held, 1)];
#pragma unroll
  for (int strip = 0; strip < Held; ++strip) {
    const Strip columns = loadStrip(points, firstRow, strip);
    addSquares(leaders, columns);
    held[strip] = SplitStrip::of(columns);
  }
  Strip next = Held == 0 ? loadStrip(points, firstRow, 0) : Strip{};
  for (int number = 0; number < centers.sweeps; ++number) {
    Sweep sweep(centers, number);
#pragma unroll
    for (int strip = 0; strip < Held; ++strip) sweep.add(held[strip], panels.next());
    for (int strip = 0; Held == 0 && strip < centers.strips; ++strip) {
      const Strip columns = next;
      next = loadStrip(points, firstRow, strip + 1 < centers.strips ? strip + 1 : 0);
      if (number == 0) addSquares(leaders, columns);
      sweep.add(SplitStrip::of(columns), panels.next());
    }
    considerAll(leaders, sweep, Sweep::firstCenterOf(number));
  }
#pragma unroll
  for (Leaders& ofRow : leaders.values) ofRow.poolInTeam();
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

template <int Held>
__global__ __launch_bounds__(threads, Held > 2 ? 2 : 3) void relabelDecided(Totals totals, Step step,
                                                                            Shortlist shortlist,
                                                                            SplitCenters centers,
                                                                            RowList undecided) {
  const BlockSums sums(totals);
  PanelQueue panels(centers);
  Index moved = 0;
  for (Index ofBlock = threadIndex() - threadIdx.x; ofBlock < step.points.stride; ofBlock += threadCount()) {
    const Index firstRow = ofBlock + threadIdx.x - member();
    // A warp past the last row still takes part in fetching the panels.
    const bool isSpare = firstRow >= step.points.stride;
    const Quad<Leaders> leaders = findLeaders<Held>(step.points, isSpare ? 0 : firstRow, centers, panels);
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
    moved += moves.commit(step, firstRow, sums, member() == 0, [&](const auto& tally) {
      for (int strip = 0; strip < centers.strips; ++strip) {
        const Strip columns = loadStrip(step.points, firstRow, strip);
#pragma unroll
        for (int turn = 0; turn < 4; ++turn) {
          if (columnOf(strip, turn) < step.points.columns) tally(columnOf(strip, turn), columns[turn]);
        }
      }
    });
    __syncwarp();
  }
  PanelQueue::drain();
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

/// Gives a number of strips, of which the last may be all zeros, and the kernel for it.
auto planFor(int columns) {
  const auto strips = static_cast<int>(divideUp(columns, columnsPerStrip));
  for (const auto& plan : {std::pair{1, &relabelDecided<1>},
                           {2, relabelDecided<2>},
                           {3, relabelDecided<3>},
                           {4, relabelDecided<4>},
                           {6, relabelDecided<6>},
                           {8, relabelDecided<8>}}) {
    if (plan.first >= strips) return plan;
  }
  return std::pair{strips, &relabelDecided<0>};
}

}  // namespace
}  // namespace scoring

Index relabelByShortlist(const Executor& executor, const Step& step, const Buffer<Index>& undecided) {
  const clustering::Shortlist shortlist(step.points.columns);
  const auto sweeps = static_cast<int>(divideUp(step.centers.k, scoring::centersPerSweep));
  const auto [strips, kernel] = scoring::planFor(step.points.columns);
  const auto panels = executor.allocate<scoring::Panel>(Index{sweeps} * strips);
  const auto biases = executor.allocate<float>(Index{sweeps} * scoring::centersPerSweep);
  const auto squaredLengths = executor.allocate<float>(step.centers.k);
  const scoring::SplitCenters centers{panels.data(), biases.data(), squaredLengths.data(), sweeps, strips};
  const auto count = executor.filled<unsigned long long>(1);

  warplens::forEach(executor, step.centers.k,
                    clustering::MeasureCenters{step.centers, squaredLengths.data()});
  scoring::splitCenters<<<static_cast<unsigned>(panels.size()), scoring::Panel::size, 0, executor.stream()>>>(
      step.centers, shortlist, centers);
  checkLaunch();
  launchSumming<scoring::threads>(executor.stream(), kernel, step.points.stride,
                                  Totals(step.sums, step.slots(), scoring::PanelQueue::sharedBytes), step,
                                  shortlist, centers,
                                  scoring::RowList{undecided.data(), undecided.size(), count.data()});
  return static_cast<Index>(executor.download(count).front());
}

}  // namespace warplens::cuda
