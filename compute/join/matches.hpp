#pragma once

#include <optional>

#include "compute/groupby/groupby.hpp"
#include "compute/join/hash_table.hpp"
#include "compute/join/join.hpp"

namespace warplens::joining {

Table columnsNamed(const Table& table, const std::vector<std::string>& names);

/// It has the other table's distinct keys, in order. The lists are of those whose home is this rank.
struct OtherKeys {
  Grouping groups;
  /// These count each key's rows, and are 0 for one with a missing part, which matches nothing.
  Buffer<Index> counts;
  /// It lists the keys that have more than one row.
  Buffer<Index> repeated;
  /// It counts those on all ranks.
  Index allRepeated = 0;
};

/// Throws ParameterError for "on" if the two tables' keys cannot be compared.
OtherKeys findOtherKeys(const Executor& executor, const Table& table, const Table& other,
                        const JoinParameters& parameters);

/// The first table's rows stay on their ranks, and each rank fetches the keys that they may match.
struct Matches {
  /// It has the global numbers of those keys. A rank that is alone has all keys, and no list.
  std::optional<Buffer<Index>> candidates;
  /// It finds this rank's rows among them.
  Lookup own;
  /// These count the rows of all ranks.
  Index matched = 0;
  Index unmatched = 0;

  /// Takes a number for each key whose home is this rank, and gives one for each candidate.
  [[nodiscard]] Buffer<Index> ofCandidates(const Executor& executor, const Buffer<Index>& ofKeys) const;
};

/// Finds each row of `keys` among the distinct ones. Only those are converted, so `keys` is read once.
Matches findMatches(const Executor& executor, const Table& keys, Table distinct);

/// Gives, for each candidate, the global number of the other table's first row with that key.
Buffer<Index> firstMatchesOf(const Executor& executor, const OtherKeys& keys, const Matches& matches);

/// Gives the local positions of the other table's rows that no rank has matched.
Buffer<Index> unseenRows(const Executor& executor, const OtherKeys& keys, const Matches& matches);

/// Gives the local positions of the first table's rows that have a match, or of those that lack one.
Buffer<Index> rowsByMatch(const Executor& executor, const Matches& matches, bool matched);

}  // namespace warplens::joining
