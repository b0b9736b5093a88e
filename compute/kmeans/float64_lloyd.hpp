#pragma once

#include "compute/kmeans/float64_rules.hpp"
#include "compute/kmeans/lloyd.hpp"

namespace warplens::clustering {

/// Lloyd's algorithm on the original values, for data whose detail float32 coordinates would lose. It is
/// several times slower than Lloyd. The executor, the columns and the points must outlive it.
class Float64Lloyd {
 public:
  /// Chooses the first centres. Throws ParameterError if there are fewer distinct rows than k.
  Float64Lloyd(const Executor& executor, const std::vector<Column>& columns, const Points& points,
               const KMeansParameters& parameters, int start);

  Lloyd::Change iterate();
  [[nodiscard]] Clustering snapshot() const { return state_; }

 private:
  [[nodiscard]] WeightedRows rows() const { return {weighted_.data(), static_cast<int>(weighted_.size())}; }
  [[nodiscard]] Index firstRow() const { return points_->partition.own().begin; }
  /// Gives the values of those rows of the whole table, a row after another.
  [[nodiscard]] std::vector<double> valuesOf(const std::vector<Index>& rows) const;
  void chooseStart(const KMeansParameters& parameters, int start);
  /// Leaves no cluster empty, and gives how many rows moved.
  Index relabel();

  const Executor* executor_;
  const std::vector<Column>* columns_;
  const Points* points_;
  Buffer<WeightedColumn> weighted_;
  Clustering state_;
};

}  // namespace warplens::clustering
