#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"
#include "compute/summary/spread.hpp"

namespace warplens {

enum class KMeansStart : std::uint8_t {
  plusPlus,  ///< Greedy k-means++, on a seeded sample where rows times k is large
  maxMin,    ///< The first complete row, then again and again the row farthest from its nearest centre
};

/// One iteration of one start. Starts count from 0, and a start's first iteration is 1.
struct KMeansMoment {
  int start = 0;
  int iteration = 0;
};

struct KMeansParameters {
  int k = 2;
  KMeansStart start = KMeansStart::plusPlus;
  int restarts = 1;
  /// Measure each column in its own standard deviations.
  bool standardize = false;
  int maxIterations = 300;
  /// Stop once the centres' summed squared movement is under this times the columns' mean variance.
  double tolerance = 1e-4;
  std::uint64_t seed = 0;
  /// Run only that start, and no further than that.
  std::optional<KMeansMoment> stopAt;
};

struct KMeansIteration {
  /// From the float32 coordinates, so good to about a millionth of the data's total sum of squares.
  double inertia = 0;
  Index movedRows = 0;
};

struct Clustering {
  /// For each cluster, a coordinate for each column, in the data's units.
  std::vector<std::vector<double>> centers;
  /// For each column, the mean of each cluster's rows. Empty if the centres are those means.
  std::vector<std::vector<double>> meansByColumn;
  std::vector<Index> sizes;
  /// The int32 cluster of each of this rank's rows; missing for a row with a missing value.
  Array labels;
  /// For each column: its complete rows, and what its differences were divided by.
  std::vector<Spread> whole;
  std::vector<double> scales;
  /// Which start this is, and each of its iterations so far.
  int start = 0;
  std::vector<KMeansIteration> history;

  [[nodiscard]] int iterations() const { return static_cast<int>(history.size()); }
  /// NaN for a cluster with no row.
  [[nodiscard]] double mean(std::size_t cluster, std::size_t column) const {
    return meansByColumn.empty() ? centers[cluster][column] : meansByColumn[column][cluster];
  }
};

struct KMeansResult {
  Clustering clustering;
  /// Summed squared distance to the centres; in standard deviations if standardised.
  double inertia = 0;
  bool converged = false;
  Index missing = 0;
  /// Standardising measures these columns without their far outliers.
  std::vector<std::size_t> columnsWithOutliers;
};

/// Called after each iteration. The snapshot copies every label, so it is made only on request.
/// Giving false ends the whole run there, with that state as its result.
using KMeansObserver = std::function<bool(const std::function<Clustering()>& snapshot)>;

/// Lloyd's algorithm on the rows that have a value in all of `columns`. Float32 distances between centred
/// values decide the labels, ties going to the lowest index; the centres and inertia given are float64 sums
/// over the original values. Where float32 is too coarse, as beside a far outlier, all of it is float64.
/// Throws Error for text, an infinite value, or fewer distinct rows than k.
KMeansResult kmeans(const Executor& executor, const std::vector<Column>& columns,
                    const KMeansParameters& parameters, const KMeansObserver& observer = {});

}  // namespace warplens
