// Keeps the halo of a vote current. Only the words that a round has changed cross a seam, so a thin front
// stays cheap.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/hysteresis/vote_rules.hpp"

namespace warplens::segmenting {

/// What the other ranks decided in a round.
struct HaloRound {
  /// They are those of all ranks, this one too.
  VoteTotals totals;
  Buffer<Index> words;
  Buffer<Word> decided;
  Buffer<Word> won;

  [[nodiscard]] Round view() const { return {words.data(), decided.data(), won.data()}; }
};

/// Takes this rank's round of `count` words and its totals. It is collective, in one exchange.
HaloRound exchangeRound(const Executor& executor, const Electorate& all, const Round& round, Index count,
                        const VoteTotals& totals);

}  // namespace warplens::segmenting
