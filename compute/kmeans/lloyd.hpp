#pragma once

#include "compute/kmeans/kmeans.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

/// One run of Lloyd's algorithm, a step at a time. The executor and the points must outlive it.
class Lloyd {
 public:
  struct Change {
    Index movedRows = 0;
    /// Summed over the centres, in coordinates.
    double squaredShift = 0;
  };

  /// `start` has the coordinates of each centre in turn.
  Lloyd(const Executor& executor, const Points& points, const std::vector<float>& start);

  /// Labels each row with its nearest centre, then moves each centre to the mean of its rows.
  Change iterate();

  /// The state after the last iteration. Its labels are a copy, and its centres as precise as float32.
  [[nodiscard]] Clustering snapshot() const;

 private:
  void add(const std::vector<Index>& changes);
  void refillEmptyClusters();
  double moveCenters();
  [[nodiscard]] double inertia() const;
  [[nodiscard]] double meanOf(Label cluster, int column) const;
  [[nodiscard]] Index place(Label cluster, int column) const {
    return Index{column} * step_.centers.stride + cluster;
  }

  const Executor* executor_;
  const Points* points_;
  std::vector<float> centers_;
  Buffer<float> deviceCenters_;
  Buffer<Label> labels_;
  Step step_{};
  std::vector<Index> sums_;
  std::vector<KMeansIteration> history_;
};

}  // namespace warplens::clustering
