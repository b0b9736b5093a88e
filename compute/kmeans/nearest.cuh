// The nearest centre by plain differences, which is what a label means.
#pragma once

#include "compute/kmeans/quads.cuh"

namespace warplens::cuda {

/// Centres are tried in pairs, which takes fewer instructions than to keep the label up to date for each.
/// A distance is not negative, so its bits are in its order, and those of a NaN are above all.
struct Nearest {
  Quad<unsigned> distances = quadOf(std::bit_cast<unsigned>(floatInfinity));
  /// The first centre of the pair that has the least distance, and its own.
  Quad<Label> pairs = quadOf(noLabel);
  Quad<unsigned> ofFirst = distances;

  [[nodiscard]] __device__ Label label(int row) const {
    return pairs[row] + (ofFirst[row] == distances[row] ? 0 : 1);
  }

  /// Tries `Count` centres of one tile, from `firstCenter` on. Their distances build up in
  /// registers, so each load feeds many multiply-adds. `coordinatesOf(column)` gives those of the rows.
  template <int Count, class Read>
  __device__ void approach(const clustering::CentersView& centers, Label firstCenter,
                           const Read& coordinatesOf) {
    const float* const first = &centers.at(firstCenter, 0);
    float found[Count][quadSize] = {};
    constexpr int columnsAtOnce = Count > 8 ? 2 : 4;  // More would spill registers.
#pragma unroll columnsAtOnce
    for (int column = 0; column < centers.columns; ++column) {
      const Quad<float> coordinates = coordinatesOf(column);
      const auto ofCenters = *reinterpret_cast<const Packet<float, Count>*>(
          first + Index{column} * clustering::CentersView::tile);
#pragma unroll
      for (int i = 0; i < Count * quadSize; ++i) {
        float& distance = found[i / quadSize][i % quadSize];
        distance = clustering::addSquare(distance, coordinates[i % quadSize], ofCenters[i / quadSize]);
      }
    }
#pragma unroll
    for (int i = 0; i < Count / 2 * quadSize; ++i) {
      const int center = i / quadSize * 2;
      const int row = i % quadSize;
      const unsigned left = __float_as_uint(found[center][row]);
      const unsigned least = __vimin3_u32(distances[row], left, __float_as_uint(found[center + 1][row]));
      if (least != std::exchange(distances[row], least)) {
        pairs[row] = firstCenter + center;
        ofFirst[row] = left;
      }
    }
  }
};

}  // namespace warplens::cuda
