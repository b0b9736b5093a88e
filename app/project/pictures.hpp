// What the views draw of each kind of result.
#pragma once

#include <variant>

#include "base/bins.hpp"
#include "compute/display/overlay.hpp"
#include "compute/groups/split.hpp"
#include "compute/kmeans/kmeans.hpp"

namespace warplens::project {

struct HistogramPicture {
  /// What was counted. A volume's values stand as a column.
  Column column;
  HistogramParameters parameters;
  Normalize normalize = Normalize::none;
  Histogram histogram;
  std::optional<Groups> groups;
  /// Empty without groups.
  SplitCounts split;
};

struct ClusterPicture {
  std::vector<std::string> columns;
  std::vector<ColumnKind> kinds;
  std::vector<std::string> timeZones;
  Clustering clustering;
  bool converged = false;

  /// How far a cluster's mean is from that of all rows, in their standard deviations; 0 if they do not vary.
  [[nodiscard]] double difference(std::size_t cluster, std::size_t column) const {
    if (clustering.sizes[cluster] == 0) return notANumber;
    const Spread& whole = clustering.whole[column];
    return whole.deviation > 0 ? (clustering.mean(cluster, column) - whole.mean) / whole.deviation : 0;
  }
};

struct MatchPicture {
  struct Row {
    Index row = 0;
    double score = 0;
    std::string bits;
  };
  std::string pattern;
  /// A bin for each possible score.
  Histogram scores;
  std::vector<Row> best;
};

/// Of all values of the chosen columns.
struct ShrinkPicture {
  Histogram before;
  Histogram after;
};

/// These three hold the volume that they were found in.
struct SegmentationPicture {
  Volume volume;
  HysteresisParameters parameters;
  Segmentation::Masks masks;
};

struct PhasePicture {
  Volume volume;
  Phases phases;
};

struct ObjectPicture {
  Volume volume;
  Labeling objects;
};

using Picture = std::variant<std::monostate, HistogramPicture, ClusterPicture, MatchPicture, ShrinkPicture,
                             SegmentationPicture, PhasePicture, ObjectPicture>;

}  // namespace warplens::project
