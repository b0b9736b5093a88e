#pragma once

#include "compute/groupby/groupby.hpp"
#include "compute/join/join.hpp"

namespace warplens::joining {

Table columnsNamed(const Table& table, const std::vector<std::string>& names);

/// It has the other table's distinct keys, in order.
struct OtherKeys {
  Grouping groups;
  /// These count each key's rows, and are 0 for one with a missing part, which matches nothing.
  Buffer<Index> counts;
  /// It lists the keys that have more than one row.
  Buffer<Index> repeated;
};

/// Throws ParameterError for "on" if the two tables' keys cannot be compared.
OtherKeys findOtherKeys(const Executor& executor, const Table& table, const Table& other,
                        const JoinParameters& parameters);

struct Matches {
  /// It has a slot of the hash table for each of the first table's rows, or -1 if that matches nothing.
  Buffer<int> slots;
  /// It has the position of the distinct key in each slot, or -1.
  Buffer<int> keyAt;
  /// It has 1 for each distinct key that a row matches.
  Buffer<std::uint8_t> isSeen;
  Index matched = 0;
};

/// Finds each row of `keys` among the distinct ones. Only those are converted, so `keys` is read once.
Matches findMatches(const Executor& executor, const Table& keys, const Table& distinct);

/// Gives the first table's rows that have a match, or those that lack one.
Buffer<Index> rowsByMatch(const Executor& executor, const Matches& matches, bool matched);

}  // namespace warplens::joining
