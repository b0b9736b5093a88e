// K-means on a volume's values. In one dimension a cluster is a range, so no voxel needs a label or a copy.
#pragma once

#include "compute/backend/executor.hpp"

namespace warplens {

/// Phases as a rule sees them.
struct PhasesView {
  /// Of a missing voxel, and so also the most phases that there can be.
  static constexpr std::uint8_t none = 255;

  const double* bounds = nullptr;
  int count = 0;

  /// A value on a bound goes to the lower phase.
  [[nodiscard]] WARPLENS_HD int of(double value) const {
    int phase = 0;
    for (int bound = 0; bound < count - 1; ++bound) phase += value > bounds[bound] ? 1 : 0;
    return std::isnan(value) ? none : phase;
  }
};

struct Phases {
  /// Ascending.
  std::vector<double> centers;
  std::vector<Index> sizes;
  /// Midway across the gaps between them, on the host and on the device.
  std::vector<double> bounds;
  Buffer<double> deviceBounds;
  double inertia = 0;
  int iterations = 0;
  bool converged = false;
  Index missing = 0;

  [[nodiscard]] PhasesView view() const { return {deviceBounds.data(), static_cast<int>(centers.size())}; }
};

struct PhaseParameters {
  int k = 2;
  /// As in KMeansParameters.
  int maxIterations = 300;
  double tolerance = 1e-4;
};

/// Lloyd's algorithm on every voxel, from the best split of their histogram, so it needs no seed or restart.
/// Throws Error for an infinite value, or fewer distinct values than k.
Phases findPhases(const Executor& executor, const Array& values, const PhaseParameters& parameters);

/// Each voxel's phase, as uint8.
Array paintPhases(const Executor& executor, const Array& values, const Phases& phases);

}  // namespace warplens
