#pragma once

#include "compute/core/atomic.hpp"
#include "compute/histogram/binning.hpp"

namespace warplens::display {

struct Grouping {
  /// Has no data if the rows have no labels.
  ArrayView labels;
  int groups = 0;

  [[nodiscard]] WARPLENS_HD int count() const { return groups + 1; }

  [[nodiscard]] WARPLENS_HD int of(Index row) const {
    return groups > 0 && labels.isValid(row) ? labels.typed<std::int32_t>()[row] % groups : groups;
  }
};

/// Each group has a layer of its own, so a row costs one atomic and compact groups touch little memory.
struct CountIntoLayers {
  ArrayView x;
  ArrayView y;
  Binning xBinning;
  Binning yBinning;
  Grouping grouping;
  Index* layers;

  WARPLENS_HD void operator()(Index row) const {
    const int column = xBinning.slotAt(x, row);
    const int line = yBinning.slotAt(y, row);
    if (!xBinning.isBin(column) || !yBinning.isBin(line)) return;
    const Index cell = (Index{grouping.of(row)} * yBinning.bins + line - 1) * xBinning.bins + column - 1;
    AtomicRef<Index>(layers[cell]).fetch_add(1, relaxed);
  }
};

/// Adds the layers up into the first one.
struct FlattenLayers {
  Index* layers;
  Index cells;
  int count;
  std::uint8_t* largest;

  WARPLENS_HD void operator()(Index cell) const {
    Index total = 0;
    Index most = -1;
    for (int layer = 0; layer < count; ++layer) {
      const Index rows = layers[layer * cells + cell];
      total += rows;
      if (rows <= most) continue;
      most = rows;
      largest[cell] = static_cast<std::uint8_t>(layer);
    }
    layers[cell] = total;
  }
};

struct SampleSlice {
  ArrayView voxels;
  Index first;
  Index acrossStride;
  Index upStride;
  Index width;
  float* values;

  WARPLENS_HD void operator()(Index i) const {
    values[i] = static_cast<float>(voxels.value(first + i % width * acrossStride + i / width * upStride));
  }
};

}  // namespace warplens::display
