#pragma once

#include "compute/neighbors/sketch_view.hpp"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace warplens::neighbors {

struct RoundPoint {
  TreeView tree;
  const double* center;
  SketchView sketch;

  WARPLENS_HD void operator()(Index point) const {
    double squaredLength = 0;
    for (int column = 0; column < 2 * tree.pairs; ++column) {
      const double rounded = store(point, column, tree.coordinate(point, column) - center[column]);
      squaredLength += rounded * rounded;
    }
    sketch.biases[point] = static_cast<float>(-squaredLength / 2);
  }

 private:
  /// Gives what the coordinate has become.
  [[nodiscard]] WARPLENS_HD float store(Index point, int column, double coordinate) const {
#ifdef __CUDA_ARCH__
    constexpr int strip = SketchView::stripColumns;
    const Index place = (column / strip * sketch.points + point) * strip + column % strip;
    return static_cast<__half*>(sketch.coordinates)[place] = __double2half(fmin(fmax(coordinate, -6e4), 6e4));
#else
    const Index place =
        (point / sketchLeafSize * sketch.columns + column) * sketchLeafSize + point % sketchLeafSize;
    return static_cast<float*>(sketch.coordinates)[place] =
               static_cast<float>(std::clamp(coordinate, -1e15, 1e15));
#endif
  }
};

}  // namespace warplens::neighbors
