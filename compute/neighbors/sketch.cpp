#include "compute/neighbors/sketch.hpp"

#include "compute/backend/loops.hpp"
#include "compute/neighbors/sample.hpp"
#include "compute/neighbors/sketch_rules.hpp"

namespace warplens::neighbors {

Sketch makeSketch(const Executor& executor, const TreeView& tree) {
  const bool isFloat16 = executor.onGpu();
  const int together = isFloat16 ? SketchView::stripColumns : 1;
  const int columns = static_cast<int>(divideUp(Index{2} * tree.pairs, together)) * together;
  const Index points = divideUp(tree.count, sketchLeafSize) * sketchLeafSize;
  Sketch sketch{executor.filled<std::byte>(points * columns * (isFloat16 ? 2 : 4)),
                executor.filled<float>(points)};
  sketch.view = {.coordinates = sketch.coordinates.data(),
                 .biases = sketch.biases.data(),
                 .points = points,
                 .columns = columns,
                 .roundoff = isFloat16 ? 0x1.01p-11F : 0x1.01p-24F,
                 // It covers subnormal coordinates in float16, and subnormal products in float32.
                 .grain = std::sqrt(static_cast<float>(columns)) * (isFloat16 ? 0x1p-24F : 0x1p-60F)};
  const Buffer<double> center = executor.upload(medianOf(samplePoints(executor, tree)));
  forEach(executor, tree.count, RoundPoint{tree, center.data(), sketch.view}, columns);
  return sketch;
}

}  // namespace warplens::neighbors
