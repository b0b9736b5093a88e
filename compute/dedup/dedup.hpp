#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

struct DedupParameters {
  /// The two columns draw on one set of ids, and (a, b) is the same pair as (b, a).
  bool unordered = false;
  /// Give the rows in the input's order, not by pair.
  bool keepOrder = false;
  /// Remove every row whose two ids are equal.
  bool dropSelfPairs = false;
};

/// The lists are sharded alike, and have global rows. The counts are those of all ranks.
struct DedupCounts {
  /// For each kept row, how many rows have its pair.
  Buffer<Index> occurrences;
  /// Rows that repeat a kept one, or were dropped as self-pairs.
  Index removed = 0;
  /// Rows that lack an id.
  Index missing = 0;
  /// Rows of the input whose two ids are equal.
  Index selfPairs = 0;
};

struct DedupResult : DedupCounts {
  /// A row for each pair: the first with id1 <= id2 if there is one, else the first.
  Buffer<Index> keptRows;
};

/// Throws Error unless both columns hold whole numbers or text.
DedupResult dedup(const Executor& executor, const Column& first, const Column& second,
                  const DedupParameters& parameters);

struct DedupedTable : DedupCounts {
  Table kept;
};

/// The kept rows of a table, of which `first` and `second` are columns. If it has no other, no row's number
/// need travel through the sort, which then takes half the time.
DedupedTable dedupTable(const Executor& executor, const Table& table, const Column& first,
                        const Column& second, const DedupParameters& parameters);

/// The rows that have both ids and were not kept, in the input's order.
Buffer<Index> removedRows(const Executor& executor, const Column& first, const Column& second,
                          const Buffer<Index>& keptRows);

}  // namespace warplens
