// What the views draw of a result. None of it grows with the rows or the voxels.
#pragma once

#include <cmath>
#include <variant>

#include "app/model/chart_data.hpp"
#include "app/model/column_info.hpp"
#include "base/bins.hpp"
#include "base/drawing.hpp"
#include "base/interval.hpp"

namespace warplens::model {

/// It lists the groups that a plot is coloured or split by.
struct GroupList {
  struct Group {
    /// It is the value as its cells spell it.
    std::string name;
    Index rows = 0;
    /// It is what a legend says, where that differs.
    std::string label;
  };

  ColumnInfo column;
  std::vector<Group> list;
  /// These count the rows with a value that is too rare to have a group, and those with none.
  Index others = 0;
  Index missing = 0;
};

using SplitSums = std::vector<std::vector<double>>;

struct HistogramData {
  /// A volume's values stand as a column.
  ColumnInfo column;
  Index rows = 0;
  Closed closed = Closed::left;
  bool cumulative = false;
  Normalize normalize = Normalize::none;
  Histogram histogram;
  std::optional<GroupList> groups;
  /// It is empty without groups.
  SplitCounts split;
  bool logarithmic = false;
  /// With a column of weights, these are its name and its sums, which are laid out as the counts are.
  std::string weight;
  std::vector<double> sums;
  SplitSums splitSums;
  /// These rows are in the range, and have no weight.
  Index unweighted = 0;
};

struct ClusterData {
  struct Feature {
    ColumnInfo column;
    /// These two are of all the clustered rows.
    double mean = 0;
    double deviation = 0;
    /// These two have a value for each cluster, but clusters of any shape have no centres.
    std::vector<double> centers;
    std::vector<double> means;
  };

  struct Iteration {
    double inertia = 0;
    Index movedRows = 0;
  };

  std::vector<Feature> features;
  std::vector<Index> sizes;
  /// It counts noise too.
  Index rows = 0;
  /// It says which start the history is of.
  int start = 0;
  std::vector<Iteration> history;
  bool converged = false;

  /// Gives how far a cluster's mean is from that of all rows, in their standard deviations; 0 if they do not
  /// vary.
  [[nodiscard]] double difference(std::size_t cluster, std::size_t feature) const {
    if (sizes[cluster] == 0) return notANumber;
    const Feature& one = features[feature];
    return one.deviation > 0 ? (one.means[cluster] - one.mean) / one.deviation : 0;
  }

  /// Gives the share of a feature's variance that lies between the clusters.
  [[nodiscard]] double explainedShare(std::size_t feature) const {
    double sum = 0;
    for (std::size_t cluster = 0; cluster < sizes.size(); ++cluster) {
      if (sizes[cluster] > 0)
        sum += static_cast<double>(sizes[cluster]) * std::pow(difference(cluster, feature), 2);
    }
    return sum / static_cast<double>(rows);
  }
};

struct SweepData {
  std::vector<Index> ks;
  std::vector<double> inertias;
  std::vector<double> silhouettes;
  /// It is 0 if the silhouettes are of all rows.
  Index sampledRows = 0;
};

struct PairData {
  std::string x;
  std::string y;
};

struct MatchData {
  struct Row {
    Index row = 0;
    double score = 0;
    std::string bits;
  };

  std::string pattern;
  /// It has a bin for each possible score.
  Histogram scores;
  std::vector<Row> best;
};

struct BeforeAfterData {
  Histogram before;
  Histogram after;
};

/// It says which classes of voxel a segmentation can have.
struct SegmentationData {
  bool leavesUndecided = false;
  bool dropsObjects = false;
  bool fillsHoles = false;
};

struct PhaseData {
  std::vector<Index> sizes;
  std::vector<double> bounds;
};

/// It names the paints of a mask that no threshold has made, by VoxelClass. One with no name does not occur.
struct MaskData {
  std::array<std::string, 6> names;
};

struct RegionData {
  /// It is set for a cylinder, a ball or a box.
  std::optional<Solid> solid;
  bool takesOutlines = false;
};

struct Distribution {
  /// It has the unit too.
  std::string title;
  Histogram histogram;
  /// Where objects are counted, this has each bin's share of their volume, in percent.
  std::vector<double> volumeShares;
  /// These are D10, D50 and D90, by volume. They are NaN if there is nothing to measure.
  std::array<double, 3> deciles{notANumber, notANumber, notANumber};
};

struct ObjectsData {
  Distribution sizes;
};

struct MapData {
  Interval range;
  Distribution values;
};

struct CurveData {
  std::string xTitle;
  std::string yTitle;
  std::vector<double> xs;
  std::vector<double> ys;
};

using ViewData = std::variant<std::monostate, HistogramData, ClusterData, SweepData, PairData, MatchData,
                              BeforeAfterData, SegmentationData, PhaseData, ChartData, MaskData, RegionData,
                              ObjectsData, MapData, CurveData>;

}  // namespace warplens::model
