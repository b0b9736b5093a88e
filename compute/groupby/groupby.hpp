// Groups of rows with equal keys, and exact measures of each group. A table of groups is sharded too.

#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"
#include "compute/groupby/homes.hpp"

namespace warplens {

enum class Statistic : std::uint8_t {
  rows,
  count,
  distinct,
  sum,
  mean,
  deviation,
  min,
  max,
  quantile,
  first,
  last
};

/// All but `rows` leave out missing values, as in SQL.
struct Measure {
  /// It is the name of the resulting column.
  std::string name;
  Statistic statistic = Statistic::rows;
  /// `rows` needs none.
  Column values;
  /// Of a quantile, from 0 to 1.
  double share = 0.5;
};

/// Groups are in the order of their keys. A missing key is a group, and comes last.
struct Grouping {
  /// It has a row for each group, on the rank that is its home.
  Table keys;
  /// It has the group of each row as plain integers, among the `count` groups that have rows on this rank.
  Array ids;
  Index count = 0;
  groupby::Homes homes;
};

/// The keys are columns of any kind with `rows` rows on this rank. With no key, all rows are one group.
Grouping groupRows(const Executor& executor, const Table& keys, Index rows);

/// Gives a column for each measure, with a row for each group, also for those that `rows` leaves empty.
/// Throws ParameterError for "measures" if a column has no such statistic, as text has no sum.
Table aggregate(const Executor& executor, const Grouping& grouping, const std::vector<Measure>& measures,
                RowFilter rows = {});

/// Takes a value for each group, sharded as the keys are, and gives each row that of its group.
Array spreadToRows(const Executor& executor, const Grouping& grouping, const Array& ofGroups);

/// Gives the keys and then the measures.
Table groupBy(const Executor& executor, const Table& keys, const std::vector<Measure>& measures, Index rows);

/// Gives the keys, and then each measure for each value of `across`. Throws ParameterError for "pivot", with
/// the size, if the result would not fit.
Table pivot(const Executor& executor, const Table& keys, const Column& across,
            const std::vector<Measure>& measures);

}  // namespace warplens
