#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/surface.hpp"

namespace warplens::io::meshes {

/// Collapses edges of a closed mesh on the host until it has `triangles`, or until no more can go. Each new
/// vertex keeps the enclosed volume, after Lindstrom and Turk.
///
/// VTK's decimators do not test the link of an edge, so they pinch thin parts into edges of four triangles,
/// which printers and meshers refuse.
Surface reduceMesh(const Executor& executor, const Surface& surface, Index triangles);

}  // namespace warplens::io::meshes
