// Makes a mesh fit for printing or simulation. The work is done on the host, whatever the executor's device.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/surface.hpp"

namespace warplens::io {

inline constexpr Index mostSmoothedTriangles = 50'000'000;

/// Smooths with VTK's windowed sinc filter, and then collapses edges until `keptShare` of the triangles are
/// left, or until no more can go without opening the mesh or losing a part. A part so small that smoothing
/// would take half of its volume is not smoothed.
///
/// The result is on the executor's device. Throws Error for more than `mostSmoothedTriangles`, unless there
/// is nothing to do. The first rank does the work, and the result is shared out evenly.
Surface smoothMesh(const Executor& executor, const Surface& surface, int iterations, double keptShare);

}  // namespace warplens::io
