#pragma once

#include <variant>

#include "compute/core/table.hpp"
#include "compute/core/volume.hpp"

namespace warplens {

/// What a file holds, and what an analysis takes and gives.
using Dataset = std::variant<Table, Volume>;

enum class DataKind : std::uint8_t { table, volume };

inline DataKind kindOf(const Dataset& data) {
  return std::holds_alternative<Table>(data) ? DataKind::table : DataKind::volume;
}

constexpr std::string_view nameOf(DataKind kind) {
  return kind == DataKind::table ? "table" : "volume";
}

}  // namespace warplens
