#pragma once

#include "compute/backend/loops.hpp"
#include "compute/kmeans/points.hpp"

namespace warplens::clustering {

/// Gives the row of the whole table that a rule finds farthest. The rule sees only this rank's positions.
template <class Rule>
Farthest findFarthest(const Executor& executor, const Points& points, const Rule& rule) {
  Farthest own = reduce(executor.alone(), points.view.rows, rule);
  own.row += points.partition.own().begin;
  return executor.shards().merged(own);
}

}  // namespace warplens::clustering
