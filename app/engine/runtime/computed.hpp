#pragma once

#include "app/analyses/analysis.hpp"
#include "app/engine/runtime/key.hpp"

namespace warplens::engine {

/// It is a node's result, which never changes and is safe to use on any stream of its device.
struct Computed {
  analyses::Result result;
  std::shared_ptr<const model::ResultInfo> info;
  /// It is the key of the data that it was computed from, whose rows any new columns have.
  Key dataKey = 0;
  /// If the output is a table, it has this many rows on all ranks together.
  Index rows = 0;
  /// A table of objects has these, which say which voxels each row stands for.
  std::optional<analyses::VoxelLabels> objects;

  [[nodiscard]] Key key() const { return info->key; }
  /// Throws Error if it has no such output.
  [[nodiscard]] analyses::Value output(const Executor& executor, const std::string& id) const;
};

using ComputedPtr = std::shared_ptr<const Computed>;

}  // namespace warplens::engine
