// A block sums one run of rows. Each warp reads a group of factors, passes it on through shared memory, and
// multiplies it by the other groups on the tensor cores.
#include "compute/backend/loops.cuh"
#include "compute/relate/tile.hpp"

namespace warplens::relating {
namespace {

using cuda::lanesPerWarp;

constexpr int mostGroups = Tile::side / Tile::groupSize;

using TwoSums = Packet<double, 2>;

/// Adds the product of an 8 x 4 and a 4 x 8 matrix. A lane has factor lane / 4 of each in row lane % 4, and
/// the sums of that left factor with the two right ones from 2 * (lane % 4).
__device__ void multiplyAdd(double left, double right, TwoSums& sums) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+d"(sums[0]), "+d"(sums[1])
      : "d"(left), "d"(right));
#else
  const int lane = static_cast<int>(threadIdx.x % lanesPerWarp);
  for (int row = 0; row < 4; ++row) {
    const double mine = __shfl_sync(cuda::allLanes, left, lane / 4 * 4 + row);
    for (int j = 0; j < 2; ++j)
      sums[j] = fma(mine, __shfl_sync(cuda::allLanes, right, (lane % 4 * 2 + j) * 4 + row), sums[j]);
  }
#endif
}

/// Has the cache fetch a later step, since a warp has only one load under way.
__device__ void prefetch(const ArrayView& values, Index batch, int width) {
  const Index row = (batch + Index{2} * Tile::stepBatches) * batchSize;
  if (row < values.size) asm volatile("prefetch.L2 [%0];" : : "l"(values.typed<char>() + row * width));
}

/// One lane's part in reading a group of factors.
struct Reader {
  Factor factor;
  int width = 0;

  __device__ Reader(const Factor* factors, int count) {
    if (const int number = static_cast<int>(threadIdx.x) / Tile::stepBatches; number < count)
      factor = factors[number];
    width = static_cast<int>(sizeOf(factor.values.type));
  }

  [[nodiscard]] __device__ Batch<double> read(Index batch, RowFilter rows) const {
    prefetch(factor.values, batch, width);
    return factor.termsOf(batch, rows);
  }
};

/// Says which groups of the right a warp multiplies its own by. In a symmetric tile it takes itself and the
/// half of the others that follow it round a circle, so that all warps have as much to do.
template <bool Symmetric>
struct Partners {
  static constexpr int most = Symmetric ? mostGroups / 2 + 1 : mostGroups;

  int own;
  int groups;
  int count;

  __device__ explicit Partners(const Tile& tile)
      : own(static_cast<int>(threadIdx.x) / lanesPerWarp), groups(tile.rightGroups()), count(groups) {
    if (Symmetric) count = (groups + (2 * own < groups ? 2 : 1)) / 2;
    if (own >= tile.leftGroups()) count = 0;
  }

  __device__ int operator[](int turn) const {
    if (!Symmetric) return turn;
    return own + turn < groups ? own + turn : own + turn - groups;
  }
};

template <bool Symmetric>
__device__ void flush(const Tile& tile, int partner, const TwoSums& sums, Index* totals) {
  const int i = static_cast<int>(threadIdx.x) / 4;
  for (int side = 0; side < 2; ++side) {
    const int j = partner * Tile::groupSize + static_cast<int>(threadIdx.x) % 4 * 2 + side;
    const bool isMirrored = Symmetric && j < i;
    if (i >= tile.leftCount || j >= tile.rightCount || (isMirrored && partner == i / Tile::groupSize))
      continue;
    Tile::addRun(isMirrored ? j : i, isMirrored ? i : j, sums[side],
                 [&](int slot, Index amount) { cuda::addToTotal(totals + slot, amount); });
  }
}

template <bool Symmetric>
__global__ __launch_bounds__(mostGroups* lanesPerWarp,
                             Symmetric ? 3 : 2) void multiplyRuns(Tile tile, Index firstRun, Index* totals) {
  // There are two sets of terms, so that one barrier a step is enough.
  extern __shared__ double2 sharedTerms[];
  constexpr int pairs = batchSize / 2;
  const int lane = static_cast<int>(threadIdx.x) % lanesPerWarp;
  const Partners<Symmetric> partners(tile);
  const Reader left(tile.left, tile.leftCount);
  const Reader right(tile.right, Symmetric ? 0 : tile.rightCount);
  TwoSums sums[Partners<Symmetric>::most] = {};

  const Index begin = (firstRun + blockIdx.x) * Tile::runRows;
  const auto steps = static_cast<int>(divideUp(std::min(+Tile::runRows, tile.size - begin), Tile::stepRows));
  for (int step = 0; step < steps; ++step) {
    const Index batch = begin / batchSize + Index{step} * Tile::stepBatches + lane % Tile::stepBatches;
    double2* const terms = sharedTerms + (step % 2 * partners.groups * pairs * lanesPerWarp + lane);
    const Batch<double> mine = left.read(batch, tile.rows);
    if (partners.own < partners.groups) {
      const Batch<double> passed = Symmetric ? mine : right.read(batch, tile.rows);
#pragma unroll
      for (int pair = 0; pair < pairs; ++pair) {
        const int at = (partners.own * pairs + pair) * lanesPerWarp;
        terms[at] = {passed[2 * pair], passed[2 * pair + 1]};
      }
    }
    __syncthreads();
#pragma unroll
    for (int pair = 0; pair < pairs; ++pair) {
#pragma unroll
      for (int turn = 0; turn < partners.most; ++turn) {
        if (turn >= partners.count) continue;
        const int at = (partners[turn] * pairs + pair) * lanesPerWarp;
        const double2 theirs = terms[at];
        multiplyAdd(mine[2 * pair], theirs.x, sums[turn]);
        multiplyAdd(mine[2 * pair + 1], theirs.y, sums[turn]);
      }
    }
  }
#pragma unroll
  for (int turn = 0; turn < partners.most; ++turn) {
    if (turn < partners.count) flush<Symmetric>(tile, partners[turn], sums[turn], totals);
  }
}

}  // namespace

std::vector<Index> multiplyOnGpu(const Executor& executor, const Tile& tile) {
  const auto totals = executor.filled<Index>(Tile::slots);
  const auto kernel = tile.isSymmetric() ? multiplyRuns<true> : multiplyRuns<false>;
  const int threads = std::max(tile.leftGroups(), tile.rightGroups()) * lanesPerWarp;
  const std::size_t sharedBytes = 2 * sizeof(double) * tile.rightGroups() * Tile::groupSize * Tile::stepRows;
  const Index cost = Tile::runRows * tile.leftCount * tile.rightGroups();
  cuda::launchInRanges(executor, divideUp(tile.size, Tile::runRows), cost, [&](Index begin, Index end) {
    kernel<<<static_cast<unsigned>(end - begin), threads, sharedBytes, executor.stream()>>>(tile, begin,
                                                                                            totals.data());
  });
  return executor.download(totals);
}

}  // namespace warplens::relating
