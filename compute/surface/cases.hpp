// The triangles of a cell: a cube between the middles of eight voxels. The bits of a corner's number are its
// x, y and z.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace warplens::meshing {

struct CellEdge {
  /// At its upper end.
  std::uint8_t corner = 0;
  std::uint8_t axis = 0;

  auto operator<=>(const CellEdge&) const = default;
};

struct CellCase {
  std::uint8_t count = 0;
  /// The edges that their vertices lie on, anticlockwise as seen from outside the mask.
  std::array<std::array<CellEdge, 3>, 5> triangles{};
};

/// For each set of corners in the mask. Two that lie diagonally on a face are `joined`, or else parted.
std::vector<CellCase> cellCases(bool joined);

}  // namespace warplens::meshing
