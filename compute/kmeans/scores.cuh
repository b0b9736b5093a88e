// The dot products of rows and centres, on the tensor cores.
//
// A warp takes 32 rows. Its lanes form eight teams of four: a team has a quad of rows, and its
// members share out the columns when they load, and the centres when they compare.
#pragma once

#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include "compute/backend/tensor_core.cuh"
#include "compute/kmeans/quads.cuh"

namespace warplens::cuda::scoring {

inline constexpr int threads = 128;
inline constexpr int teamSize = 4;

// The shape of one tensor-core product is 16 rows, 16 columns and 8 centres.
inline constexpr int columnsPerStrip = 16;
inline constexpr int centersPerProduct = 8;
inline constexpr int productsPerSweep = 8;
inline constexpr int centersPerSweep = productsPerSweep * centersPerProduct;

/// Lifts coordinates well clear of float16's subnormal numbers.
inline constexpr float lift = 0x1p14F;

__device__ inline int member() {
  return static_cast<int>(threadIdx.x) % teamSize;
}

__device__ inline float sumOfTeam(float term) {
#pragma unroll
  for (int other = 1; other < teamSize; other *= 2) term += __shfl_xor_sync(allLanes, term, other);
  return term;
}

/// A member has every fourth column of a strip.
__device__ inline int columnOf(int strip, int turn) {
  return strip * columnsPerStrip + turn * teamSize + member();
}

/// What float16 makes of two coordinates, and what it leaves of them. All are lifted.
struct Halves {
  unsigned bits;
  float2 rest;

  __device__ static Halves of(float2 lifted) {
    const __half2 near = __float22half2_rn(lifted);
    return {reinterpret_cast<const unsigned&>(near),
            {lifted.x - __low2float(near), lifted.y - __high2float(near)}};
  }

  __device__ static Halves of(float first, float second) { return of({first * lift, second * lift}); }
};

/// A member's four columns of a strip as a product takes them, twice over. What the second are is up to the
/// `Way`, which is one of the two below.
template <int Registers>
struct alignas(16) Operands {
  unsigned first[Registers];
  unsigned second[Registers];
};

using OfCenter = Operands<2>;
using OfTwoRows = Operands<4>;

/// The second operands are what the first leave out, so that a score has nearly all of its digits.
struct Split {
  static constexpr int strips = 1;
  static constexpr bool isCoarse = false;

  /// `coordinate(strip, turn)` gives the member's columns. The pair of them starts at `turn`.
  __device__ static uint2 operandsOf(const auto& coordinate, int turn) {
    const Halves high = Halves::of(coordinate(0, turn), coordinate(0, turn + 1));
    return {high.bits, Halves::of(high.rest).bits};
  }

  __device__ static void multiply(float (&scores)[4], const OfTwoRows& rows, const OfCenter& centers) {
    multiplyAdd(scores, rows.second, centers.first);
    multiplyAdd(scores, rows.first, centers.second);
    multiplyAdd(scores, rows.first, centers.first);
  }
};

/// The second operands are of the next strip. What is left out counts against the lead of a score.
struct Rounded {
  static constexpr int strips = 2;
  static constexpr bool isCoarse = true;

  __device__ static uint2 operandsOf(const auto& coordinate, int turn) {
    return {Halves::of(coordinate(0, turn), coordinate(0, turn + 1)).bits,
            Halves::of(coordinate(1, turn), coordinate(1, turn + 1)).bits};
  }

  __device__ static void multiply(float (&scores)[4], const OfTwoRows& rows, const OfCenter& centers) {
    multiplyAdd(scores, rows.first, centers.first);
    multiplyAdd(scores, rows.second, centers.second);
  }
};

/// The centres of one sweep in a `Way`'s strips, laid out as the lanes hold them.
struct Panel {
  static constexpr int size = productsPerSweep * lanesPerWarp;

  OfCenter fragments[size];
};

struct PackedCenters {
  /// Those of the first sweep, then those of the second.
  Panel* panels;
  /// Lifted as the products are.
  float* biases;
  /// As the shortlist is to count them.
  float* squaredLengths;
  int sweeps;
  int panelsPerSweep;
};

/// Brings the panels through shared memory, in order and round again, so that a block's warps read each from
/// the cache once between them. All threads of the block call it together.
class PanelQueue {
 public:
  static constexpr unsigned depth = 4;
  static constexpr Index sharedBytes = depth * sizeof(Panel);

  __device__ explicit PanelQueue(const PackedCenters& centers)
      : panels_(centers.panels), count_(centers.sweeps * centers.panelsPerSweep) {
    for (unsigned ahead = 1; ahead < depth; ++ahead) fetch();
  }

  __device__ const Panel& next() {
    __pipeline_wait_prior(depth - 2);
    __syncthreads();
    fetch();
    return ring()[fetched_ % depth];
  }

  __device__ static void drain() { __pipeline_wait_prior(0); }

 private:
  __device__ static Panel* ring() {
    __shared__ Panel panels[depth];
    return panels;
  }

  __device__ void fetch() {
    Panel& to = ring()[fetched_++ % depth];
#pragma unroll
    for (int first = 0; first < Panel::size; first += threads) {
      const unsigned i = first + threadIdx.x;
      __pipeline_memcpy_async(&to.fragments[i], &panels_[source_].fragments[i], sizeof(to.fragments[i]));
    }
    __pipeline_commit();
    source_ = source_ + 1 == count_ ? 0 : source_ + 1;
  }

  const Panel* panels_;
  int count_;
  int source_ = 0;
  unsigned fetched_ = 0;
};

/// A member's four columns of its team's rows.
using Strip = Packet<Quad<float>, 4>;

__device__ inline Strip loadStrip(const clustering::PointsView& points, Index firstRow, int strip) {
  Strip columns;
#pragma unroll
  for (int turn = 0; turn < 4; ++turn) {
    const int column = columnOf(strip, turn);
    columns[turn] = column < points.columns ? quadAt(points.at(firstRow, column)) : Quad<float>{};
  }
  return columns;
}

/// Calls `use(column, coordinates)` for each of the member's columns.
template <class Use>
__device__ void forOwnColumns(const clustering::PointsView& points, Index firstRow, const Use& use) {
  for (int strip = 0; strip * columnsPerStrip < points.columns; ++strip) {
    const Strip columns = loadStrip(points, firstRow, strip);
#pragma unroll
    for (int turn = 0; turn < 4; ++turn) {
      if (columnOf(strip, turn) < points.columns) use(columnOf(strip, turn), columns[turn]);
    }
  }
}

/// A team's rows as the products take them.
using PackedRows = Packet<OfTwoRows, 2>;

/// The columns that go with one panel.
template <class Way>
struct PanelColumns {
  Strip strips[Way::strips];

  __device__ static PanelColumns load(const clustering::PointsView& points, Index firstRow, int panel) {
    PanelColumns columns;
#pragma unroll
    for (int i = 0; i < Way::strips; ++i)
      columns.strips[i] = loadStrip(points, firstRow, panel * Way::strips + i);
    return columns;
  }

  [[nodiscard]] __device__ PackedRows packed() const {
    PackedRows rows;
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const int row = i / 4 * 2 + i % 2;
      const uint2 operands =
          Way::operandsOf([&](int strip, int turn) { return strips[strip][turn][row]; }, i & 2);
      rows[i / 4].first[i % 4] = operands.x;
      rows[i / 4].second[i % 4] = operands.y;
    }
    return rows;
  }
};

/// A member's scores in one sweep: for each product and each pair of rows, two centres of the first row and
/// then of the second.
struct Sweep {
  static constexpr int scoresPerRow = 2 * productsPerSweep;

  float scores[productsPerSweep][2][4];

  /// That of a row's score `i`, counted from the member's first centre of the sweep.
  __device__ static constexpr int centerOf(int i) { return i / 2 * centersPerProduct + i % 2; }
  __device__ static Label firstCenterOf(int sweep) { return sweep * centersPerSweep + member() * 2; }

  __device__ Sweep(const PackedCenters& centers, int sweep) {
    const float* const biases = centers.biases + firstCenterOf(sweep);
#pragma unroll
    for (int product = 0; product < productsPerSweep; ++product) {
      const float2 bias = __ldg(reinterpret_cast<const float2*>(biases + centerOf(2 * product)));
#pragma unroll
      for (int i = 0; i < 8; ++i) scores[product][i / 4][i % 4] = i % 2 == 0 ? bias.x : bias.y;
    }
  }

  [[nodiscard]] __device__ float scoreOf(int row, int i) const {
    return scores[i / 2][row / 2][row % 2 * 2 + i % 2];
  }

  template <class Way>
  __device__ void add(const PackedRows& rows, const Panel& panel) {
#pragma unroll
    for (int product = 0; product < productsPerSweep; ++product) {
      const OfCenter centers = panel.fragments[product * lanesPerWarp + threadIdx.x % lanesPerWarp];
#pragma unroll
      for (int pair = 0; pair < 2; ++pair) Way::multiply(scores[product][pair], rows[pair], centers);
    }
  }
};

}  // namespace warplens::cuda::scoring
