#pragma once

#include <functional>

#include "app/model/descriptor.hpp"
#include "compute/core/dataset.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/masks/connect.hpp"
#include "compute/phases/phases.hpp"

namespace warplens::analyses {

/// Each has a row for every row of the table that it joins.
struct AddedColumns {
  std::vector<Column> columns;
};

struct VoxelMask {
  /// It was found in this volume, which may be a crop.
  Volume volume;
  Segmentation found;
  /// A mask that no threshold has made has only their connectivity and their region.
  HysteresisParameters settings;
  bool hasThresholds = false;
  bool hasFittedThresholds = false;
};

struct VoxelLabels {
  /// They were found in this volume, which may be a crop.
  Volume volume;
  std::variant<Phases, Labeling> content;
  Connectivity connectivity = Connectivity::faces;
  Region region;
};

/// It is what flows along an edge of the graph, on the device. The alternatives are in the order of
/// model::PortKind.
using Value = std::variant<Table, AddedColumns, Volume, VoxelMask, VoxelLabels, Surface>;

/// It makes a value that is too large, or too seldom wanted, to be kept.
using Maker = std::function<Value(const Executor&)>;

inline model::PortKind portKindOf(const Value& value) {
  return static_cast<model::PortKind>(value.index());
}

inline DataKind kindOf(const Value& value) {
  return model::fileKindOf(portKindOf(value));
}

Value toValue(Dataset data);

/// Gives what a file holds of it. A mask or labels become a volume of the shape and geometry of the whole.
Dataset toDataset(const Executor& executor, const Value& value);
/// Gives the same for a file, where the names of clusters need a column of their own. With `keepsCrop`,
/// a mask or labels have just the shape that they were found in.
Dataset toExport(const Executor& executor, const Value& value, bool keepsCrop);

}  // namespace warplens::analyses
