// The k-means kernels take four neighbouring rows at a time: one 16-byte load of a column.
#pragma once

#include "compute/backend/block_sums.cuh"
#include "compute/kmeans/step.hpp"

namespace warplens::cuda {

using clustering::Label;
using clustering::noLabel;
using clustering::Step;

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

  /// Stores the labels and brings the sums up to date. `forColumns(tally)` is to call `tally(column,
  /// coordinates)` for this thread's columns. Of threads that share a quad, one `leads`: it sees to the
  /// labels and the sizes, and is told how many rows moved.
  template <class ForColumns>
  __device__ int commit(const Step& step, Index firstRow, const BlockSums& sums, bool leads,
                        const ForColumns& forColumns) const {
    const int moves = count();
    if (!step.first && moves == 0) return 0;
    if (leads) labelsAt(step, firstRow) = after;
    step.first ? join(step, sums, leads, forColumns) : move(step, sums, leads, forColumns);
    return leads ? moves : 0;
  }

 private:
  /// Nearly every row joins a cluster in the first pass, so one that does not is added to `noLabel`, in place
  /// of a branch.
  template <class ForColumns>
  __device__ void join(const Step& step, const BlockSums& sums, bool leads,
                       const ForColumns& forColumns) const {
    sums.from(mapBatch(after, [&](Label label) { return static_cast<unsigned>(step.slot(label, 0)); }),
              [&](const auto& clusters) {
                if (leads) clusters.count(step.points.columns);
                forColumns([&](int column, const Quad<float>& coordinates) {
                  clusters.add(column, mapBatch(coordinates, [&](float one) { return step.unitsOf(one); }));
                });
              });
  }

  template <class ForColumns>
  __device__ void move(const Step& step, const BlockSums& sums, bool leads,
                       const ForColumns& forColumns) const {
    const auto transfer = [&](int column, const auto& amountOf) {
#pragma unroll
      for (int row = 0; row < quadSize; ++row) {
        if (before[row] != after[row]) step.transfer(before[row], after[row], column, amountOf(row), sums);
      }
    };
    if (leads) transfer(step.points.columns, [](int /*row*/) { return Index{1}; });
    forColumns([&](int column, const Quad<float>& coordinates) {
      transfer(column, [&](int row) { return step.unitsOf(coordinates[row]); });
    });
  }
};

}  // namespace warplens::cuda
