#pragma once

#include "compute/core/surface.hpp"
#include "compute/masks/bit_mask.hpp"
#include "compute/surface/cases.hpp"

namespace warplens::meshing {

using segmenting::lowBits;
using segmenting::Word;
using segmenting::wordBits;

/// Cell v has voxel v as its last corner, and owns the vertices on the three edges that end there. There is
/// one more cell than voxels along each axis. A strip is 64 cells along x.
struct Cells {
  segmenting::MaskView mask;
  /// It has the slices that the mask is of.
  Box box;
  /// They are those that are numbered.
  Box strips;
  const CellCase* cases;

  /// Which cells of a strip have that corner in the mask.
  [[nodiscard]] WARPLENS_HD Word corners(const Shape& strip, int corner) const {
    const Index x = strip[0] * wordBits - 1 + (corner & 1);
    const Index y = strip[1] - 1 + ((corner >> 1) & 1);
    const Index z = strip[2] - 1 + (corner >> 2) - box.first[2];
    const Shape& shape = box.shape;
    if (y < 0 || y >= shape[1] || z < 0 || z >= shape[2]) return 0;
    return mask.from((z * shape[1] + y) * shape[0] + x) & lowBits(shape[0] - x) & ~lowBits(-x);
  }

  /// Which cells of a strip own a vertex on their edge along that axis.
  [[nodiscard]] WARPLENS_HD Word crossings(const Shape& strip, int axis) const {
    return corners(strip, 7) ^ corners(strip, 7 ^ (1 << axis));
  }

  /// Calls `visit(bit, case)` for each cell of a strip that the surface passes through.
  template <class Visit>
  WARPLENS_HD void forEachCut(const Shape& strip, const Visit& visit) const {
    Word inside[8];
    Word cut = 0;
    for (int corner = 0; corner < 8; ++corner) {
      inside[corner] = corners(strip, corner);
      cut |= inside[corner] ^ inside[0];
    }
    for (; cut != 0; cut &= cut - 1) {
      const int bit = lowestBit(cut);
      Word number = 0;
      for (int corner = 0; corner < 8; ++corner) number |= ((inside[corner] >> bit) & 1) << corner;
      visit(bit, cases[number]);
    }
  }
};

struct CountPieces {
  Cells cells;
  Index* vertices;
  Index* triangles;

  WARPLENS_HD void operator()(Index i) const {
    const Shape strip = cells.strips.at(i);
    Index owned = 0;
    for (int axis = 0; axis < 3; ++axis) owned += countBits(cells.crossings(strip, axis));
    Index cutting = 0;
    cells.forEachCut(strip, [&](int /*bit*/, const CellCase& found) { cutting += found.count; });
    vertices[i] = owned;
    triangles[i] = cutting;
  }
};

/// It counts what lies in the layer of cells before a rank's own. That layer is only numbered, since the
/// rank's triangles use its vertices.
struct Borrowed {
  Index strips = 0;
  Index vertices = 0;
  Index triangles = 0;
};

/// A strip's vertices are numbered by axis, and then by cell.
struct WritePieces {
  Cells cells;
  const Index* earlierVertices;
  const Index* earlierTriangles;
  Borrowed borrowed;
  /// It is the number of this rank's first vertex among those of all.
  Index firstVertex;
  Affine affine;
  /// A world that mirrors the indices turns the triangles inside out.
  bool mirrored;
  Surface::Vertex* vertices;
  Surface::Triangle* triangles;

  WARPLENS_HD void operator()(Index ownStrip) const {
    const Index i = borrowed.strips + ownStrip;
    const Shape strip = cells.strips.at(i);
    Index vertex = earlierVertices[i] - borrowed.vertices;
    for (int axis = 0; axis < 3; ++axis) {
      for (Word left = cells.crossings(strip, axis); left != 0; left &= left - 1) {
        Vector3 middle = toVector({strip[0] * wordBits + lowestBit(left), strip[1], strip[2]});
        middle[axis] -= 0.5;
        const Vector3 position = affine(middle);
        vertices[vertex++] = {static_cast<float>(position[0]), static_cast<float>(position[1]),
                              static_cast<float>(position[2])};
      }
    }
    Surface::Triangle* triangle = triangles + (earlierTriangles[i] - borrowed.triangles);
    cells.forEachCut(strip, [&](int bit, const CellCase& found) {
      const Shape cell{strip[0] * wordBits + bit, strip[1], strip[2]};
      for (unsigned one = 0; one < found.count; ++one, ++triangle) {
        for (int end = 0; end < 3; ++end)
          (*triangle)[mirrored ? 2 - end : end] = vertexOn(cell, found.triangles[one][end]);
      }
    });
  }

  [[nodiscard]] WARPLENS_HD std::uint32_t vertexOn(const Shape& cell, CellEdge edge) const {
    const Index x = cell[0] - 1 + (edge.corner & 1);
    const Shape strip{x / wordBits, cell[1] - 1 + ((edge.corner >> 1) & 1), cell[2] - 1 + (edge.corner >> 2)};
    Index number = firstVertex + earlierVertices[cells.strips.placeOf(strip)] - borrowed.vertices;
    const int along = edge.axis;
    for (int axis = 0; axis < along; ++axis) number += countBits(cells.crossings(strip, axis));
    return static_cast<std::uint32_t>(number +
                                      countBits(cells.crossings(strip, along) & lowBits(x % wordBits)));
  }
};

}  // namespace warplens::meshing
