#pragma once

#include "compute/join/matches.hpp"

namespace warplens::joining {

/// These are the first table's columns and the added ones, with the same rows.
struct Sides {
  Table first;
  Table added;
};

/// Counts the rows of all ranks that `withAllMatches` would give.
Int128 countAllMatches(const Executor& executor, const OtherKeys& keys, const Matches& matches,
                       bool keepsUnmatched);

/// Gives a row for each match. They are shared out evenly, however many come from one row or key.
Sides withAllMatches(const Executor& executor, Sides sides, const OtherKeys& keys, const Matches& matches,
                     bool keepsUnmatched);

}  // namespace warplens::joining
