#pragma once

#include <variant>

#include "compute/core/surface.hpp"
#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// What a file holds, and what an analysis takes and gives. A surface is only ever given.
using Dataset = std::variant<Table, Volume, Surface>;

inline DataKind kindOf(const Dataset& data) {
  return static_cast<DataKind>(data.index());
}

}  // namespace warplens
