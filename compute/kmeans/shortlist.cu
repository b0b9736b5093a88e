// Scores every centre for every row on the tensor cores; see clustering::Shortlist.
//
// Each coordinate is split into two float16, whose sum has nearly all of its digits, so a score takes three
// products. A warp takes 32 rows. Its lanes form eight teams of four: a team has a quad of rows, and its
// members share out the columns when they load, and the centres when they compare.
#include <cuda_fp16.h>

#include "compute/backend/loops.hpp"
#include "compute/kmeans/quads.cuh"

namespace warplens::cuda {
namespace {

using clustering::Shortlist;

constexpr int shortlistThreads = 128;
constexpr int teamSize = 4;

// The shape of one tensor-core product is 16 rows, 16 columns and 8 centres.
constexpr int columnsPerProduct = 16;
constexpr int centersPerProduct = 8;
constexpr int productsPerSweep = 8;
constexpr int centersPerSweep = productsPerSweep * centersPerProduct;

/// Lifts coordinates well clear of float16's subnormal numbers.
constexpr float lift = 0x1p14F;

/// Two coordinates.
struct Split {
  unsigned high;
  unsigned low;

  __device__ static Split of(float first, float second) {
    const float2 lifted{first * lift, second * lift};
    const __half2 high = __float22half2_rn(lifted);
    const __half2 low = __floats2half2_rn(lifted.x - __low2float(high), lifted.y - __high2float(high));
    return {reinterpret_cast<const unsigned&>(high), reinterpret_cast<const unsigned&>(low)};
  }
};

/// The centres, laid out as the lanes hold them: member m of team t has columns m, m + 4, m + 8 and m + 12 of
/// centre t.
struct SplitCenters {
  using Fragment = Packet<Split, 2>;

  Fragment* fragments;
  /// Lifted as the products are.
  float* biases;
  const float* squaredLengths;
  int strips;

  [[nodiscard]] __device__ Fragment* of(int sweep, int strip) const {
    return fragments + (Index{sweep} * strips + strip) * productsPerSweep * lanesPerWarp;
  }
};

/// A block for each sweep and each strip of 16 columns.
__global__ __launch_bounds__(productsPerSweep* lanesPerWarp) void splitCenters(
    clustering::CentersView centers, Shortlist shortlist, SplitCenters split) {
  const auto sweep = static_cast<int>(blockIdx.x) / split.strips;
  const auto strip = static_cast<int>(blockIdx.x) % split.strips;
  const int center = sweep * centersPerSweep + static_cast<int>(threadIdx.x) / teamSize;
  const int firstColumn = strip * columnsPerProduct + static_cast<int>(threadIdx.x) % teamSize;
  const auto coordinate = [&](int turn) {
    const int column = firstColumn + turn * teamSize;
    return center < centers.k && column < centers.columns ? centers.at(center, column) : 0;
  };
  split.of(sweep, strip)[threadIdx.x] = {Split::of(coordinate(0), coordinate(1)),
                                         Split::of(coordinate(2), coordinate(3))};
  if (firstColumn == 0) {
    split.biases[center] =
        center < centers.k ? shortlist.bias(split.squaredLengths[center]) * lift * lift : -floatInfinity;
  }
}

/// Adds the products of two rows' coordinates with those of two centres.
__device__ void multiplyAdd(float (&scores)[4], const unsigned (&rows)[4], unsigned left, unsigned right) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(scores[0]), "+f"(scores[1]), "+f"(scores[2]), "+f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(left), "r"(right));
#else
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+&f"(scores[0]), "+&f"(scores[1]), "+&f"(scores[2]), "+&f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(left), "r"(right));
#endif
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

/// A member's four columns of a strip.
__device__ Packet<Quad<float>, 4> loadStrip(const Step& step, Index firstRow, int strip) {
  Packet<Quad<float>, 4> columns;
#pragma unroll
  for (int turn = 0; turn < 4; ++turn) {
    const int column = strip * columnsPerProduct + turn * teamSize + static_cast<int>(threadIdx.x) % teamSize;
    columns[turn] = column < step.points.columns ? quadAt(step.points.at(firstRow, column)) : Quad<float>{};
  }
  return columns;
}

/// A member's scores in one sweep: for each product and each pair of rows, two centres of the first row and
/// then of the second.
struct Sweep {
  float scores[productsPerSweep][2][4];

  __device__ static Label centerOf(int sweep, int product) {
    return sweep * centersPerSweep + product * centersPerProduct +
           static_cast<int>(threadIdx.x) % teamSize * 2;
  }

  __device__ Sweep(const SplitCenters& centers, int sweep) {
#pragma unroll
    for (int product = 0; product < productsPerSweep; ++product) {
      const float2 biases = __ldg(reinterpret_cast<const float2*>(centers.biases + centerOf(sweep, product)));
#pragma unroll
      for (int i = 0; i < 8; ++i) scores[product][i / 4][i % 4] = i % 2 == 0 ? biases.x : biases.y;
    }
  }

  __device__ void addStrip(const Packet<Quad<float>, 4>& columns, const SplitCenters::Fragment* fragments) {
    unsigned high[2][4];
    unsigned low[2][4];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const int row = i / 4 * 2 + i % 2;
      const Split split = Split::of(columns[i & 2][row], columns[(i & 2) + 1][row]);
      high[i / 4][i % 4] = split.high;
      low[i / 4][i % 4] = split.low;
    }
#pragma unroll
    for (int product = 0; product < productsPerSweep; ++product) {
      const SplitCenters::Fragment centers = fragments[product * lanesPerWarp + threadIdx.x % lanesPerWarp];
#pragma unroll
      for (int pair = 0; pair < 2; ++pair) {
        multiplyAdd(scores[product][pair], low[pair], centers[0].high, centers[1].high);
        multiplyAdd(scores[product][pair], high[pair], centers[0].low, centers[1].low);
        multiplyAdd(scores[product][pair], high[pair], centers[0].high, centers[1].high);
      }
    }
  }
};

__device__ Quad<Leaders> findLeaders(const Step& step, const SplitCenters& centers, Index firstRow) {
  Quad<Leaders> leaders;
  auto next = loadStrip(step, firstRow, 0);
  for (int number = 0; number * centersPerSweep < step.centers.k; ++number) {
    Sweep sweep(centers, number);
    for (int strip = 0; strip < centers.strips; ++strip) {
      const auto columns = next;
      next = loadStrip(step, firstRow, strip + 1 < centers.strips ? strip + 1 : 0);
      if (number == 0) {
#pragma unroll
        for (int i = 0; i < 4 * quadSize; ++i) {
          float& sum = leaders[i % quadSize].squaredLength;
          sum = clustering::addSquare(sum, columns[i / quadSize][i % quadSize], 0);
        }
      }
      sweep.addStrip(columns, centers.of(number, strip));
    }
#pragma unroll
    for (int i = 0; i < productsPerSweep * 8; ++i) {
      leaders[i % 8 / 2].consider(sweep.scores[i / 8][i % 8 / 4][i % 4],
                                  Sweep::centerOf(number, i / 8) + i % 2);
    }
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

__global__ __launch_bounds__(shortlistThreads,
                             3) void relabelDecided(Totals totals, Step step, Shortlist shortlist,
                                                    SplitCenters centers, RowList undecided) {
  const BlockSums sums(totals);
  const int member = static_cast<int>(threadIdx.x) % teamSize;
  Index moved = 0;
  for (Index firstRow = threadIndex() - member; firstRow < step.points.stride; firstRow += threadCount()) {
    __syncwarp();
    const Quad<Leaders> leaders = findLeaders(step, centers, firstRow);
    QuadMoves moves(step, firstRow);
#pragma unroll
    for (int row = 0; row < quadSize; ++row) {
      const Leaders& found = leaders[row];
      if (found.label == noLabel) continue;
      if (shortlist.decides((found.best - found.second) / (lift * lift), found.squaredLength,
                            centers.squaredLengths[found.label])) {
        moves.after[row] = found.label;
      } else if (member == 0) {
        undecided.add(firstRow + row);
      }
    }
    __syncwarp();  // Every member has read the labels that the first is about to replace.
    if (member == 0) {
      moves.commit(step, firstRow, sums);
      moved += moves.count();
    }
    if (moves.count() == 0) continue;
    for (int strip = 0; strip < centers.strips; ++strip) {
      const auto columns = loadStrip(step, firstRow, strip);
#pragma unroll
      for (int turn = 0; turn < 4; ++turn) {
        const int column = strip * columnsPerProduct + turn * teamSize + member;
        if (column < step.points.columns) moves.tallyColumn(step, column, columns[turn], sums);
      }
    }
  }
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

}  // namespace

Index relabelByShortlist(const Executor& executor, const Step& step, const Buffer<Index>& undecided) {
  const Shortlist shortlist(step.points.columns);
  const Index sweeps = divideUp(step.centers.k, centersPerSweep);
  const auto strips = static_cast<int>(divideUp(step.points.columns, columnsPerProduct));
  constexpr int fragmentsPerBlock = productsPerSweep * lanesPerWarp;
  const auto fragments = executor.allocate<SplitCenters::Fragment>(sweeps * strips * fragmentsPerBlock);
  const auto biases = executor.allocate<float>(sweeps * centersPerSweep);
  const auto squaredLengths = executor.allocate<float>(step.centers.k);
  const SplitCenters centers{fragments.data(), biases.data(), squaredLengths.data(), strips};
  const auto count = executor.filled<unsigned long long>(1);

  warplens::forEach(executor, step.centers.k,
                    clustering::MeasureCenters{step.centers, squaredLengths.data()});
  splitCenters<<<static_cast<unsigned>(sweeps * strips), fragmentsPerBlock, 0, executor.stream()>>>(
      step.centers, shortlist, centers);
  checkLaunch();
  launchSumming<shortlistThreads>(executor.stream(), relabelDecided, step.points.stride,
                                  Totals(step.sums, step.slots()), step, shortlist, centers,
                                  RowList{undecided.data(), undecided.size(), count.data()});
  return static_cast<Index>(executor.download(count).front());
}

}  // namespace warplens::cuda
