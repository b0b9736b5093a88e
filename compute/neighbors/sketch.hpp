#pragma once

#include "compute/backend/executor.hpp"
#include "compute/neighbors/sketch_view.hpp"

namespace warplens::neighbors {

struct Sketch {
  Buffer<std::byte> coordinates;
  Buffer<float> biases;
  SketchView view;
};

Sketch makeSketch(const Executor& executor, const TreeView& tree);

}  // namespace warplens::neighbors
