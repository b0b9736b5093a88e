#include "compute/hysteresis/vote.hpp"

#include "compute/backend/loops.hpp"
#include "compute/hysteresis/vote_rules.hpp"

namespace warplens::segmenting {

Vote vote(const Executor& executor, const Mask& white, const Mask& grey, Connectivity connectivity,
          std::uint64_t seed) {
  const Index words = grey.words.size();
  Vote outcome{Mask::allocate(executor, white.shape)};
  executor.copy(outcome.white.words.data(), white.words.data(), words);
  const Electorate all{
      grey.shape, reachOf(connectivity), words, outcome.white.words.data(), grey.words.data(), {seed}};

  const auto decided = executor.allocate<Word>(words);
  const auto won = executor.allocate<Word>(words);
  const auto listedIn = executor.filled<std::uint32_t>(words);
  const std::array lists{executor.allocate<Index>(words), executor.allocate<Index>(words)};
  Round round{nullptr, decided.data(), won.data()};
  for (Index count = words; count > 0;) {
    const VoteTotals totals = reduce(executor, count, CountVotes{all, round});
    if (totals.changedWords == 0) break;
    ++outcome.rounds;
    outcome.coinFlips += totals.coinFlips;
    forEach(executor, count, ApplyVotes{all, round});

    // A thin front is followed by a list, so that a long path does not cost a pass over the volume a step.
    Index* next = totals.changedWords > words / 32 ? nullptr : lists.at(outcome.rounds % 2).data();
    if (next != nullptr) {
      const auto listed = executor.filled<Index>(1);
      forEach(executor, count,
              WakeNeighbours{all, round, listedIn.data(), static_cast<std::uint32_t>(outcome.rounds), next,
                             listed.data()});
      count = executor.download(listed).front();
    } else {
      count = words;
    }
    round.words = next;
  }
  // Any decided voxel reaches all others in time.
  if (outcome.rounds == 0) outcome.coinFlips = reduce(executor, words, FlipUnreached{all}).coinFlips;
  return outcome;
}

}  // namespace warplens::segmenting
