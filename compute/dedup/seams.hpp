#pragma once

#include "compute/dedup/rules.hpp"

namespace warplens::pairs {

/// The rows of one pair may lie on several ranks, and the first of those keeps it.
struct Seams {
  /// This rank's first pair started on an earlier one.
  bool continuesPair = false;
  /// It counts the rows that later ranks have of the last pair that starts on this one.
  Index laterRows = 0;
};

/// It is collective.
Seams findSeams(const Executor& executor, const PairsInOrder& pairs);

}  // namespace warplens::pairs
