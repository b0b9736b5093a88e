#pragma once

#include "compute/kmeans/kmeans.hpp"
#include "compute/kmeans/points.hpp"
#include "compute/kmeans/step_rules.hpp"

namespace warplens::clustering {

/// One run of Lloyd's algorithm, a step at a time. The executor and the points must outlive it.
class Lloyd {
 public:
  struct Change {
    Index movedRows = 0;
    /// The centres' summed squared movement, over the mean variance of the columns.
    double relativeShift = 0;
  };

  /// `start` has the coordinates of each centre in turn.
  Lloyd(const Executor& executor, const Points& points, const std::vector<float>& start);

  /// Labels each row with its nearest centre, then moves each centre to the mean of its rows.
  Change iterate();

  /// The state after the last iteration. Its labels are a copy, and its centres as precise as float32.
  [[nodiscard]] Clustering snapshot() const;

 private:
  /// `change` adds to the sums for this rank's rows. Afterwards every rank has the sums of all rows.
  void changeSums(const std::function<void()>& change);
  [[nodiscard]] FindMeans::Value findMeans() const;
  void refillEmptyClusters();

  const Executor* executor_;
  const Points* points_;
  /// These two take turns. Everything stays on the device, since with many centres a copy costs as much as a
  /// pass.
  Buffer<float> centers_;
  Buffer<float> nextCenters_;
  Buffer<double> meansOfAll_;
  Buffer<Label> labels_;
  Buffer<Index> sums_;
  Step step_;
  Index moves_ = 0;
  std::vector<KMeansIteration> history_;
};

}  // namespace warplens::clustering
