#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// Which of a volume's axes (0, 1, 2) run along a slice's rows and columns.
struct SlicePlane {
  int across = 0;
  int up = 1;

  [[nodiscard]] int normal() const { return 3 - across - up; }
};

/// True values, a row after another.
struct Slice {
  Index width = 0;
  Index height = 0;
  std::vector<float> values;
};

Slice extractSlice(const Executor& executor, const Volume& volume, SlicePlane plane, Index position);

}  // namespace warplens
