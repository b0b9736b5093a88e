// The dot products of rows and centres, on the tensor cores.
//
// Each coordinate is split into two float16, whose sum has nearly all of its digits, so a score takes three
// products. A warp takes 32 rows. Its lanes form eight teams of four: a team has a quad of rows, and its
// members share out the columns when they load, and the centres when they compare.
#pragma once

#include <cuda_fp16.h>
#include <cuda_pipeline.h>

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

/// A member has every fourth column of a strip.
__device__ inline int columnOf(int strip, int turn) {
  return strip * columnsPerStrip + turn * teamSize + member();
}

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

/// One strip of the centres of one sweep, laid out as the lanes hold them.
struct Panel {
  static constexpr int size = productsPerSweep * lanesPerWarp;

  /// A product takes two neighbouring registers.
  struct alignas(16) Fragment {
    unsigned high[2];
    unsigned low[2];
  };

  Fragment fragments[size];
};

struct SplitCenters {
  /// Those of the first sweep, then those of the second.
  Panel* panels;
  /// Lifted as the products are.
  float* biases;
  const float* squaredLengths;
  int sweeps;
  int strips;
};

/// Brings the panels through shared memory, in order and round again, so that a block's warps read each from
/// the cache once between them. All threads of the block call it together.
class PanelQueue {
 public:
  static constexpr unsigned depth = 4;
  static constexpr Index sharedBytes = depth * sizeof(Panel);

  __device__ explicit PanelQueue(const SplitCenters& centers)
      : panels_(centers.panels), count_(centers.sweeps * centers.strips) {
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

/// A strip as the products take it: a pair of rows each.
struct SplitStrip {
  unsigned high[2][4];
  unsigned low[2][4];

  __device__ static SplitStrip of(const Strip& columns) {
    SplitStrip strip;
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const int row = i / 4 * 2 + i % 2;
      const Split split = Split::of(columns[i & 2][row], columns[(i & 2) + 1][row]);
      strip.high[i / 4][i % 4] = split.high;
      strip.low[i / 4][i % 4] = split.low;
    }
    return strip;
  }
};

/// Adds the products of two rows' coordinates with those of two centres.
__device__ inline void multiplyAdd(float (&scores)[4], const unsigned (&rows)[4],
                                   const unsigned (&centers)[2]) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(scores[0]), "+f"(scores[1]), "+f"(scores[2]), "+f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(centers[0]), "r"(centers[1]));
#else
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+&f"(scores[0]), "+&f"(scores[1]), "+&f"(scores[2]), "+&f"(scores[3])
      : "r"(rows[0]), "r"(rows[1]), "r"(rows[2]), "r"(rows[3]), "r"(centers[0]), "r"(centers[1]));
#endif
}

/// A member's scores in one sweep: for each product and each pair of rows, two centres of the first row and
/// then of the second.
struct Sweep {
  float scores[productsPerSweep][2][4];

  /// Counted from the member's first centre of the sweep.
  __device__ static constexpr int placeOf(int product) { return product * centersPerProduct; }
  __device__ static Label firstCenterOf(int sweep) { return sweep * centersPerSweep + member() * 2; }

  __device__ Sweep(const SplitCenters& centers, int sweep) {
    const float* const biases = centers.biases + firstCenterOf(sweep);
#pragma unroll
    for (int product = 0; product < productsPerSweep; ++product) {
      const float2 bias = __ldg(reinterpret_cast<const float2*>(biases + placeOf(product)));
#pragma unroll
      for (int i = 0; i < 8; ++i) scores[product][i / 4][i % 4] = i % 2 == 0 ? bias.x : bias.y;
    }
  }

  /// A product waits for the last one with the same scores, so those of other centres go in between.
  __device__ void add(const SplitStrip& rows, const Panel& panel) {
    constexpr int together = 4;
#pragma unroll
    for (int first = 0; first < productsPerSweep; first += together) {
      Panel::Fragment centers[together];
#pragma unroll
      for (int i = 0; i < together; ++i)
        centers[i] = panel.fragments[(first + i) * lanesPerWarp + threadIdx.x % lanesPerWarp];
      const auto addTerm = [&](const auto& ofRows, auto ofCenters) {
#pragma unroll
        for (int i = 0; i < 2 * together; ++i)
          multiplyAdd(scores[first + i / 2][i % 2], ofRows[i % 2], centers[i / 2].*ofCenters);
      };
      addTerm(rows.high, &Panel::Fragment::low);
      addTerm(rows.low, &Panel::Fragment::high);
      addTerm(rows.high, &Panel::Fragment::high);
    }
  }
};

}  // namespace warplens::cuda::scoring
