#include "compute/hysteresis/vote.hpp"

#include "compute/backend/loops.hpp"
#include "compute/hysteresis/vote_halo.hpp"
#include "compute/masks/slabs.hpp"

namespace warplens::segmenting {
namespace {

/// Holds rounds until one decides nothing on any rank, and counts them and their coin flips.
Vote holdRounds(const Executor& executor, const Electorate& all) {
  const Executor alone = executor.alone();
  const Index words = all.size;
  const auto decided = executor.allocate<Word>(words);
  const auto won = executor.allocate<Word>(words);
  const auto listedIn = executor.filled<std::uint32_t>(words);
  const std::array lists{executor.allocate<Index>(words), executor.allocate<Index>(words)};
  Vote outcome;
  Round round{nullptr, decided.data(), won.data()};
  for (Index count = words;;) {
    const VoteTotals own = reduce(alone, count, CountVotes{all, round});
    const HaloRound halo = exchangeRound(executor, all, round, count, own);
    if (halo.totals.changedWords == 0) return outcome;
    ++outcome.rounds;
    outcome.coinFlips += halo.totals.coinFlips;
    forEach(executor, count, ApplyVotes{all, round});
    forEach(executor, halo.words.size(), ApplyVotes{all, halo.view()});

    // A thin front is followed by a list, so that a long path does not cost a pass over the volume a step.
    Index* next = own.changedWords > words / 32 ? nullptr : lists.at(outcome.rounds % 2).data();
    if (next != nullptr) {
      const auto listed = executor.filled<Index>(1);
      WakeNeighbours wake{all,  round,        listedIn.data(), static_cast<std::uint32_t>(outcome.rounds),
                          next, listed.data()};
      forEach(executor, count, wake);
      wake.round = halo.view();
      forEach(executor, halo.words.size(), wake);
      count = executor.download(listed).front();
    } else {
      count = words;
    }
    round.words = next;
  }
}

}  // namespace

Vote vote(const Executor& executor, const Mask& white, const Mask& grey, Connectivity connectivity,
          std::uint64_t seed) {
  const Range slices = slicesWithHalo(executor, grey.shape, 1);
  const Mask undecided = fetchBlock(executor, grey, slices);
  const Index words = undecided.words.size();
  const Mask settled = Mask::allocate(executor.alone(), undecided.shape);
  executor.copy(settled.words.data(), fetchBlock(executor, white, slices).words.data(), words);

  const Index first = Slab::of(grey.shape, slices).voxels().begin;
  const Range own = executor.shards().slabOf(grey.shape).voxels();
  const Electorate all{.shape = undecided.shape,
                       .reach = reachOf(connectivity),
                       .size = words,
                       .white = settled.words.data(),
                       .grey = undecided.words.data(),
                       .coins = {seed},
                       .firstVoxel = first,
                       .ownBegin = own.begin - first,
                       .ownEnd = own.end - first};
  Vote outcome = holdRounds(executor, all);
  // Any decided voxel reaches all others in time.
  if (outcome.rounds == 0) outcome.coinFlips = reduce(executor, words, FlipUnreached{all}).coinFlips;
  outcome.white = slabOfBlock(executor, settled, slices, white.shape);
  return outcome;
}

}  // namespace warplens::segmenting
