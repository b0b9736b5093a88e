#pragma once

#include <variant>

#include "compute/core/surface.hpp"
#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// What a file holds, and what an analysis takes and gives. A surface is only ever given.
using Dataset = std::variant<Table, Volume, Surface>;

/// In the order of Dataset.
enum class DataKind : std::uint8_t { table, volume, surface };

inline DataKind kindOf(const Dataset& data) {
  return static_cast<DataKind>(data.index());
}

constexpr std::string_view nameOf(DataKind kind) {
  constexpr std::string_view names[] = {"table", "volume", "surface"};
  return names[static_cast<int>(kind)];
}

}  // namespace warplens
