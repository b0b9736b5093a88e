// The table is worked out, not listed: the surface cuts each face in lines, and those close into loops. A
// face's lines depend on its own corners alone, so neighbouring cells agree and the mesh has no crack.
#include "compute/surface/cases.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace warplens::meshing {
namespace {

using Loop = std::vector<CellEdge>;

CellEdge edgeBetween(unsigned a, unsigned b) {
  return {static_cast<std::uint8_t>(a | b), static_cast<std::uint8_t>(std::countr_zero(a ^ b))};
}

/// Anticlockwise as seen from outside the cell.
std::array<unsigned, 4> cornersOfFace(int face) {
  const int axis = face / 2;
  const unsigned base = static_cast<unsigned>(face % 2) << axis;
  const unsigned first = 1U << ((axis + 1) % 3);
  const unsigned second = 1U << ((axis + 2) % 3);
  std::array corners{base, base | first, base | first | second, base | second};
  if (face % 2 == 0) std::ranges::reverse(corners);
  return corners;
}

/// Each line cuts off a stretch of the mask's corners: from the edge that enters it to the edge that leaves
/// it.
std::map<CellEdge, CellEdge> linesOf(unsigned inside) {
  std::map<CellEdge, CellEdge> lines;
  for (int face = 0; face < 6; ++face) {
    const auto corner = [corners = cornersOfFace(face)](int i) { return corners.at(i % 4); };
    const auto isInside = [&](int i) { return ((inside >> corner(i)) & 1) != 0; };
    for (int before = 0; before < 4; ++before) {
      if (isInside(before) || !isInside(before + 1)) continue;
      int last = before + 1;
      while (isInside(last + 1)) ++last;
      lines[edgeBetween(corner(before), corner(before + 1))] = edgeBetween(corner(last), corner(last + 1));
    }
  }
  return lines;
}

bool shareFace(CellEdge a, CellEdge b) {
  const unsigned free = (1U << a.axis) | (1U << b.axis);
  return (~(a.corner ^ b.corner) & ~free & 7U) != 0;
}

/// Turns the loop until a fan from its first vertex has no side within a face, which the next cell might have
/// too.
void turnForFan(Loop& loop) {
  const auto liesInFace = [&](CellEdge other) { return shareFace(loop.front(), other); };
  for (std::size_t turn = 0; turn < loop.size() && std::any_of(loop.begin() + 2, loop.end() - 1, liesInFace);
       ++turn)
    std::ranges::rotate(loop, loop.begin() + 1);
}

CellCase triangulate(unsigned inside, bool reversed) {
  CellCase found;
  for (std::map<CellEdge, CellEdge> lines = linesOf(inside); !lines.empty();) {
    Loop loop;
    for (CellEdge edge = lines.begin()->first; lines.contains(edge); edge = lines.extract(edge).mapped())
      loop.push_back(edge);
    if (reversed) std::ranges::reverse(loop);
    turnForFan(loop);
    for (std::size_t i = 2; i < loop.size(); ++i)
      found.triangles.at(found.count++) = {loop[0], loop[i - 1], loop[i]};
  }
  return found;
}

}  // namespace

std::vector<CellCase> cellCases(bool joined) {
  std::vector<CellCase> cases(256);
  // To join the mask's corners is to part the others.
  for (unsigned inside = 0; inside < cases.size(); ++inside)
    cases[inside] = triangulate(joined ? ~inside : inside, joined);
  return cases;
}

}  // namespace warplens::meshing
