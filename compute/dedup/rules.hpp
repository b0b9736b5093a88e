#pragma once

#include <algorithm>

#include "compute/backend/primitives.hpp"
#include "compute/core/last_where.hpp"
#include "compute/dedup/pair_keys.hpp"

namespace warplens::pairs {

struct Recode {
  ArrayView codes;
  const std::int32_t* newCodes;
  std::int32_t* recoded;

  WARPLENS_HD void operator()(Index row) const {
    recoded[row] = codes.isValid(row) ? newCodes[codes.typed<std::int32_t>()[row]] : 0;
  }
};

struct SpecialRows {
  Index missing = 0;
  Index selfPairs = 0;

  WARPLENS_HD void merge(const SpecialRows& other) {
    missing += other.missing;
    selfPairs += other.selfPairs;
  }
};

/// Counts the special rows, and writes whichever of the keys and the rows' numbers have somewhere to go.
struct CodePairs {
  using Value = SpecialRows;
  static constexpr bool boundByMemory = true;

  PairView pairs;
  PairCode code;
  WordsView keys;
  WordsView rows;
  Index firstRow = 0;

  WARPLENS_HD void usualCase(const auto& expect) { expectInt32Pairs(false, expect); }
  WARPLENS_HD void wideCase(const auto& expect) { expectInt32Pairs(true, expect); }

  WARPLENS_HD void expectInt32Pairs(bool wide, const auto& expect) {
    pairs.first.values.expectPlain(ScalarType::int32, expect);
    pairs.second.values.expectPlain(ScalarType::int32, expect);
    expect(pairs.unordered, true);
    expect(pairs.gap, 0);
    expect(code.unordered, true);
    expect(keys.wide, wide);
    if (!wide) expect(code.gapless, false);
  }

  WARPLENS_HD void operator()(Index quad, SpecialRows& special) const {
    const Quad<Pair> found = pairs.ofQuad(quad);
    RowBits missing = 0;
    RowBits self = 0;
    Quad<std::uint64_t> numbers;
    WARPLENS_UNROLL
    for (int row = 0; row < quadSize; ++row) {
      missing |= (found[row].missing ? 1U : 0U) << row;
      self |= (pairs.isSelfPair(found[row]) ? 1U : 0U) << row;
      numbers[row] = firstRow + quad * quadSize + row;
    }
    special.merge({countBits(missing & rowsOf<quadSize>(quad, pairs.rows())), countBits(self)});
    if (keys.data != nullptr)
      keys.setQuad(quad, pairs.rows(), mapBatch(found, [&](const Pair& pair) { return code.keyOf(pair); }));
    if (rows.data != nullptr) rows.setQuad(quad, pairs.rows(), numbers);
  }
};

struct PackWideKeys {
  PairView pairs;
  KeyLayout layout;
  WordsView keys;

  WARPLENS_HD void operator()(Index i) const { keys.set(i, layout.pack(pairs[i])); }
};

/// These two set a bit for each of the first `count` sorted rows that starts a new pair.
struct MarkNewKeys {
  PairCode code;
  WordsView keys;
  Index count;
  std::uint8_t* starts;

  WARPLENS_HD void operator()(Index batch) const {
    const Index first = batch * batchSize;
    const Batch<std::uint64_t> sorted = keys.getBatch(batch, count);
    const std::uint64_t before = first > 0 && first < count ? keys.get(first - 1) : 0;
    RowBits isNew = first == 0 ? 1 : 0;
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i)
      isNew |= (code.isSamePair(i > 0 ? sorted[i - 1] : before, sorted[i]) ? 0U : 1U) << i;
    starts[batch] = static_cast<std::uint8_t>(isNew & rowsOf(batch, count));
  }
};

struct MarkNewWidePairs {
  PairView sorted;
  Index count;
  std::uint8_t* starts;

  WARPLENS_HD void operator()(Index batch) const {
    starts[batch] =
        packValidByte(batch, count, [&](Index i) { return i == 0 || !sorted[i].hasIdsOf(sorted[i - 1]); });
  }
};

/// These `count` sorted pairs are read from their keys if they have any.
struct PairsInOrder {
  PairCode code;
  WordsView keys;
  PairView pairs;
  Index count = 0;

  WARPLENS_HD Pair operator[](Index i) const {
    return keys.data != nullptr ? code.pairOf(keys.get(i)) : pairs[i];
  }
};

struct Ends {
  Pair first;
  Pair last;
  Index rowsOfFirst = 0;
};

struct FindEnds {
  PairsInOrder pairs;
  Ends* ends;

  WARPLENS_HD void operator()(Index /*only*/) const {
    const Pair first = pairs[0];
    *ends = {first, pairs[pairs.count - 1],
             1 + lastWhere(pairs.count, [&](Index i) { return pairs[i].hasIdsOf(first); })};
  }
};

struct CountStarts {
  const std::uint64_t* words;
  Index* counts;

  WARPLENS_HD void operator()(Index word) const { counts[word] = countBits(words[word]); }
};

/// Where each distinct pair starts among the sorted rows: a bit a row, and for each word the starts before
/// it.
struct Starts {
  const std::uint64_t* words = nullptr;
  const Index* earlier = nullptr;
  Index rows = 0;
  /// The last pair has this many more on later ranks.
  Index laterRows = 0;
  Index count = 0;
  Index* occurrences = nullptr;

  /// If a pair starts at sorted row `i`, notes how often it occurs, and calls `keep` with its number.
  template <class Keep>
  WARPLENS_HD void collect(Index i, const Keep& keep) const {
    const std::uint64_t word = words[i >> 6];
    const Index before = earlier[i >> 6];
    const std::uint64_t fromHere = word >> (i & 63);
    if ((fromHere & 1) == 0) return;
    const Index number = before + countBits(word) - countBits(fromHere);
    occurrences[number] = fromHere > 1 ? lowestBit(fromHere - 1) : startInLaterWord(number + 1, i >> 6) - i;
    keep(number);
  }

 private:
  [[nodiscard]] WARPLENS_HD Index startInLaterWord(Index number, Index word) const {
    if (number == count) return rows + laterRows;
    if (words[++word] == 0) word = countAtMost(earlier, divideUp(rows, 64), number) - 1;
    return word * 64 + lowestBit(words[word]);
  }
};

struct CollectRows {
  Starts starts;
  WordsView rows;
  Index* keptRows;

  WARPLENS_HD void operator()(Index i) const {
    const auto row = static_cast<Index>(rows.get(i));
    starts.collect(i, [&](Index number) { keptRows[number] = row; });
  }
};

struct CollectIds {
  Starts starts;
  PairCode code;
  WordsView keys;
  std::uint64_t lowest[2];
  ArrayWriter columns[2];

  WARPLENS_HD void usualCase(const auto& expect) { expectInt32Ids(false, expect); }
  WARPLENS_HD void wideCase(const auto& expect) { expectInt32Ids(true, expect); }

  WARPLENS_HD void expectInt32Ids(bool wide, const auto& expect) {
    expect(columns[0].type, ScalarType::int32);
    expect(columns[1].type, ScalarType::int32);
    expect(keys.wide, wide);
    if (!wide) expect(code.gapless, false);
  }

  WARPLENS_HD void operator()(Index i) const {
    const std::uint64_t key = keys.get(i);
    starts.collect(i, [&](Index number) {
      const Pair pair = code.pairOf(key);
      columns[0].set(number, (pair.flipped ? pair.second : pair.first) + lowest[0]);
      columns[1].set(number, (pair.flipped ? pair.first : pair.second) + lowest[1]);
    });
  }
};

struct MarkUnequal {
  ArrayView first;
  ArrayView second;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    flags[row] =
        first.isMissing(row) || second.isMissing(row) || first.integer(row) != second.integer(row) ? 1 : 0;
  }
};

struct MarkPresent {
  ArrayView first;
  ArrayView second;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index row) const {
    flags[row] = first.isMissing(row) || second.isMissing(row) ? 0 : 1;
  }
};

struct ClearKept {
  const Index* keptRows;
  std::uint8_t* flags;

  WARPLENS_HD void operator()(Index i) const { flags[keptRows[i]] = 0; }
};

}  // namespace warplens::pairs
