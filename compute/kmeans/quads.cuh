// The k-means kernels take four neighbouring rows at a time: one 16-byte load of a column.
#pragma once

#include "compute/backend/block_sums.cuh"
#include "compute/kmeans/step.hpp"

namespace warplens::cuda {

using clustering::Label;
using clustering::noLabel;
using clustering::Step;

inline constexpr int quadSize = 4;

template <class T>
using Quad = Packet<T, quadSize>;

template <class T>
__device__ Quad<T> quadOf(T value) {
  return {value, value, value, value};
}

__device__ inline Quad<float> quadAt(const float& first) {
  const float4 loaded = __ldg(reinterpret_cast<const float4*>(&first));
  return {loaded.x, loaded.y, loaded.z, loaded.w};
}

__device__ inline Quad<Label>& labelsAt(const Step& step, Index firstRow) {
  return *reinterpret_cast<Quad<Label>*>(step.labels + firstRow);
}

/// How a pass changes the labels of a quad.
struct QuadMoves {
  Quad<Label> before;
  Quad<Label> after;

  __device__ QuadMoves(const Step& step, Index firstRow)
      : before(step.first ? quadOf(noLabel) : labelsAt(step, firstRow)), after(before) {}

  [[nodiscard]] __device__ int count() const {
    int moves = 0;
#pragma unroll
    for (int row = 0; row < quadSize; ++row) moves += before[row] != after[row] ? 1 : 0;
    return moves;
  }

  __device__ void tallyColumn(const Step& step, int column, const Quad<float>& coordinates,
                              const BlockSums& sums) const {
    transfer(step, column, sums, [&](int row) { return step.unitsOf(coordinates[row]); });
  }

  /// Stores the labels, and tallies the sizes.
  __device__ void commit(const Step& step, Index firstRow, const BlockSums& sums) const {
    if (step.first || count() > 0) labelsAt(step, firstRow) = after;
    if (count() > 0) transfer(step, step.points.columns, sums, [](int /*row*/) { return Index{1}; });
  }

 private:
  template <class Amount>
  __device__ void transfer(const Step& step, int column, const BlockSums& sums,
                           const Amount& amountOf) const {
    if (!step.first) {
#pragma unroll
      for (int row = 0; row < quadSize; ++row) {
        if (before[row] != after[row]) step.transfer(before[row], after[row], column, amountOf(row), sums);
      }
      return;
    }
    // Nearly every row joins a cluster now, so one that does not adds zero in place of a branch.
    Quad<unsigned> slots;
    Quad<Index> amounts;
#pragma unroll
    for (int row = 0; row < quadSize; ++row) {
      slots[row] = static_cast<unsigned>(step.slot(std::max(after[row], 0), column));
      amounts[row] = after[row] != noLabel ? amountOf(row) : 0;
    }
    sums.addEach(slots, amounts);
  }
};

}  // namespace warplens::cuda
