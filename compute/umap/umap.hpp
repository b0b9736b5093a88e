// UMAP: a flat map of the rows, on which neighbours stay near each other.
#pragma once

#include <functional>
#include <optional>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// It is the part of UMAP that only the columns and the number of neighbours bear on. Copies are cheap.
struct NeighborGraph {
  struct Parts;

  /// It is less than was asked for if there are fewer distinct rows.
  int neighbors = 0;
  Index rows = 0;
  Index distinctRows = 0;
  /// These rows lack a value, and are left out.
  Index missing = 0;
  std::shared_ptr<const Parts> parts;
};

struct UmapParameters {
  /// It is from 0 to 1, and says how closely neighbours may be packed.
  double minDistance = 0.1;
  /// By default there are 500, or 200 for more than 10,000 distinct rows.
  std::optional<int> iterations;
  /// The run ends after this many of them.
  std::optional<int> stopAt;
  std::uint64_t seed = 0;
};

struct UmapLayout {
  /// They are float32, and missing for a row with a missing value. Equal rows have the same place.
  Array x;
  Array y;
  int iterationsDone = 0;
  int iterations = 0;
};

/// It is called after each iteration. Giving false ends the run there, with that state as its result. All
/// shards must give the same, and ask for the same snapshots.
using UmapObserver = std::function<bool(const std::function<UmapLayout()>& snapshot)>;

/// The neighbours are exact, and count the row itself. Throws ParameterError for what k-means refuses, and
/// for fewer than three distinct rows. The first shard gathers all rows for this, and OutOfMemory says what
/// to do if they do not fit.
NeighborGraph buildNeighborGraph(const Executor& executor, const std::vector<Column>& columns, int neighbors,
                                 bool standardize);

/// A seed gives the same bits on both back ends, and for any order of the rows.
UmapLayout layOut(const Executor& executor, const NeighborGraph& graph, const UmapParameters& parameters,
                  const UmapObserver& observer = {});

}  // namespace warplens
