// A round of the vote, 64 voxels at a time.
#pragma once

#include "compute/core/atomic.hpp"
#include "compute/core/random.hpp"
#include "compute/masks/bit_mask.hpp"

namespace warplens::segmenting {

/// Gives the bits of a word that stand for the voxels from `begin` up to `end`.
WARPLENS_HD inline Word bitsBetween(Index word, Index begin, Index end) {
  return lowBits(end - word * wordBits) & ~lowBits(begin - word * wordBits);
}

/// The voxels of a slab and its halo.
struct Electorate {
  Shape shape;
  /// See reachOf.
  int reach;
  Index size;
  Word* white;
  Word* grey;
  Random coins;
  /// It is the place of the first voxel in the whole volume, by which the coins go.
  Index firstVoxel;
  /// These bound the slab's own voxels. The others vote, but other ranks decide them.
  Index ownBegin;
  Index ownEnd;

  [[nodiscard]] WARPLENS_HD Word undecided(Index word) const {
    return grey[word] == 0 ? 0 : grey[word] & bitsBetween(word, ownBegin, ownEnd);
  }

  /// Those of a word's `voxels` whose coin says white.
  [[nodiscard]] WARPLENS_HD Word flip(Index word, Word voxels) const {
    Word heads = 0;
    for (; voxels != 0; voxels &= voxels - 1) {
      const int bit = lowestBit(voxels);
      heads |= Word{coins[firstVoxel + word * wordBits + bit].coin()} << bit;
    }
    return heads;
  }
};

/// The words that a round looks at, and what it decides for each.
struct Round {
  /// Null for all.
  const Index* words;
  Word* decided;
  Word* won;

  [[nodiscard]] WARPLENS_HD Index word(Index i) const { return words != nullptr ? words[i] : i; }
};

struct VoteTotals {
  Index changedWords = 0;
  Index coinFlips = 0;

  WARPLENS_HD void merge(const VoteTotals& other) {
    changedWords += other.changedWords;
    coinFlips += other.coinFlips;
  }
};

/// For each of 64 voxels, its white neighbours less its black ones, in two's complement with a word a digit.
class Margins {
 public:
  /// No voxel is in both.
  WARPLENS_HD void add(Word up, Word down) {
    Word carry = up | down;
    for (Word& digit : digits_) {
      digit ^= carry;
      carry &= ~(digit ^ down);
    }
  }

  [[nodiscard]] WARPLENS_HD Word negative() const { return digits_[5]; }
  [[nodiscard]] WARPLENS_HD Word nonzero() const {
    return digits_[0] | digits_[1] | digits_[2] | digits_[3] | digits_[4] | digits_[5];
  }

 private:
  Word digits_[6]{};
};

/// Changes no mask, so that every voxel sees its neighbours as the round before left them.
struct CountVotes {
  using Value = VoteTotals;

  Electorate all;
  Round round;

  WARPLENS_HD void operator()(Index i, Value& total) const {
    const Index word = round.word(i);
    round.decided[i] = 0;
    const Word undecided = all.undecided(word);
    if (undecided == 0) return;
    const Neighbours neighbours = Neighbours::of(word, all.shape);
    Margins margins;
    Word reached = 0;
    for (int step = 0; step < 27; ++step) {
      const int x = step % 3 - 1;
      const int y = step / 3 % 3 - 1;
      const int z = step / 9 - 1;
      if (x * x + y * y + z * z > all.reach) continue;
      const Index first = word * wordBits + (z * all.shape[1] + y) * all.shape[0] + x;
      const Word voters = neighbours.toward(0, x) & neighbours.toward(1, y) & neighbours.toward(2, z) &
                          ~MaskView{all.grey, all.size}.from(first);
      const Word white = MaskView{all.white, all.size}.from(first);
      margins.add(voters & white, voters & ~white);
      reached |= voters;
    }
    const Word decided = undecided & reached;
    const Word tied = decided & ~margins.nonzero();
    round.decided[i] = decided;
    round.won[i] = (decided & ~tied & ~margins.negative()) | all.flip(word, tied);
    total.merge({decided != 0 ? 1 : 0, countBits(tied)});
  }
};

struct ApplyVotes {
  Electorate all;
  Round round;

  WARPLENS_HD void operator()(Index i) const {
    if (round.decided[i] == 0) return;
    all.grey[round.word(i)] &= ~round.decided[i];
    all.white[round.word(i)] |= round.won[i];
  }
};

/// What a round decided for 64 voxels of the whole volume, from any one on.
struct Verdict {
  Index firstVoxel;
  Word decided;
  Word won;
};

/// Lists, in any order, the verdicts on the voxels from `begin` up to `end`.
struct ListVerdicts {
  Electorate all;
  Round round;
  Index begin;
  Index end;
  Verdict* verdicts;
  Index* count;

  WARPLENS_HD void operator()(Index i) const {
    if (round.decided[i] == 0) return;
    const Index word = round.word(i);
    const Word decided = round.decided[i] & bitsBetween(word, begin, end);
    if (decided != 0)
      verdicts[addTo(*count, 1)] = {all.firstVoxel + word * wordBits, decided, round.won[i] & decided};
  }
};

/// Lists, once each and in any order, the words with grey voxels that may touch one just decided.
struct WakeNeighbours {
  Electorate all;
  Round round;
  /// For each word, the last round that listed it.
  std::uint32_t* listedIn;
  std::uint32_t number;
  Index* next;
  Index* count;

  WARPLENS_HD void operator()(Index i) const {
    if (round.decided[i] == 0) return;
    for (int step = 0; step < 9; ++step) {
      const int y = step % 3 - 1;
      const int z = step / 3 - 1;
      if (y * y + z * z > all.reach) continue;
      const Index first = round.word(i) * wordBits + (z * all.shape[1] + y) * all.shape[0];
      for (Index word = (first - 1) >> 6; word <= (first + wordBits) >> 6; ++word) {
        if (MaskView{all.grey, all.size}.word(word) != 0 &&
            AtomicRef<std::uint32_t>(listedIn[word]).exchange(number, relaxed) != number) {
          next[addTo(*count, 1)] = word;
        }
      }
    }
  }
};

struct FlipUnreached {
  using Value = VoteTotals;

  Electorate all;

  WARPLENS_HD void operator()(Index word, Value& total) const {
    all.white[word] |= all.flip(word, all.undecided(word));
    total.coinFlips += countBits(all.undecided(word));
  }
};

}  // namespace warplens::segmenting
