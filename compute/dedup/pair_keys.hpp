// Pairs of ids as sort keys.
#pragma once

#include <cmath>
#include <optional>

#include "compute/core/batch.hpp"

namespace warplens::pairs {

/// Ids as their distance above the lowest one, which takes no more bits than their range needs.
struct IdView {
  struct Id {
    std::uint64_t number = 0;
    bool present = false;
  };

  ArrayView values;
  std::uint64_t lowest = 0;
  /// The distance of the highest.
  std::uint64_t last = 0;

  [[nodiscard]] int bits() const { return std::bit_width(last); }

  WARPLENS_HD Id operator[](Index row) const {
    return values.isMissing(row) ? Id{} : Id{static_cast<std::uint64_t>(values.integer(row)) - lowest, true};
  }

  /// Clears the bits in `present` of those that are missing.
  [[nodiscard]] WARPLENS_HD Quad<std::uint64_t> ofQuad(Index quad, RowBits& present) const {
    if (values.validBits != nullptr) present &= validRowsOf<quadSize>(values, quad);
    return visitScalar(values.type, [&](auto zero) {
      const auto stored = loadPacket<quadSize>(values.typed<decltype(zero)>(), quad, values.size);
      Quad<std::uint64_t> numbers;
      WARPLENS_UNROLL
      for (int row = 0; row < quadSize; ++row) {
        const bool isGap = isNan(stored[row]);
        present &= isGap ? ~(1U << row) : allRows;
        numbers[row] =
            static_cast<std::uint64_t>(static_cast<std::int64_t>(isGap ? zero : stored[row])) - lowest;
      }
      return numbers;
    });
  }
};

/// If unordered, the lesser id is first.
struct Pair {
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  bool flipped = false;
  bool missing = false;

  [[nodiscard]] WARPLENS_HD bool hasIdsOf(const Pair& other) const {
    return first == other.first && second == other.second;
  }
};

struct PairView {
  IdView first;
  IdView second;
  bool unordered = false;
  /// The second column's lowest id less the first's.
  Int128 gap = 0;

  [[nodiscard]] WARPLENS_HD Index rows() const { return first.values.size; }

  WARPLENS_HD Pair operator[](Index row) const { return join(first[row], second[row]); }

  [[nodiscard]] WARPLENS_HD Index quads() const { return divideUp(rows(), quadSize); }

  [[nodiscard]] WARPLENS_HD Quad<Pair> ofQuad(Index quad) const {
    RowBits present = rowsOf<quadSize>(quad, rows());
    const auto firsts = first.ofQuad(quad, present);
    const auto seconds = second.ofQuad(quad, present);
    Quad<Pair> joined;
    WARPLENS_UNROLL
    for (int row = 0; row < quadSize; ++row)
      joined[row] = join({firsts[row], true}, {seconds[row], hasRow(present, row)});
    return joined;
  }

  /// If the two columns' ids are comparable.
  [[nodiscard]] WARPLENS_HD bool isSelfPair(const Pair& pair) const {
    return !pair.missing && Int128{pair.first} - pair.second == gap;
  }

 private:
  [[nodiscard]] WARPLENS_HD Pair join(IdView::Id a, IdView::Id b) const {
    const bool flipped = unordered && a.number > b.number;
    return {flipped ? b.number : a.number, flipped ? a.number : b.number, flipped, !a.present || !b.present};
  }
};

/// A whole pair in one key, from which it can be read back. Keys ascend by first id, then second, then
/// flipped, and a missing pair comes last.
///
/// The parts lie side by side. Where the bit for `flipped` would double the key's size, as it would for ids
/// over all of int32, the pairs are numbered without gaps instead: those whose lesser id is u below the
/// highest take the 2u + 1 numbers from u squared on, counted from the end.
struct PairCode {
  bool unordered = false;
  bool gapless = false;
  std::uint64_t lastId = 0;
  int secondBits = 0;
  std::uint64_t lastKey = 0;
  int bits = 0;

  /// Nothing if the ids are too wide.
  static std::optional<PairCode> of(const PairView& view, bool anyMissing) {
    const int idBits = view.first.bits() + view.second.bits();
    if (view.second.bits() == 64 || idBits > 64) return std::nullopt;
    PairCode code{view.unordered, view.unordered && (idBits == 32 || idBits == 64), view.first.last,
                  view.second.bits()};
    code.lastKey =
        code.gapless ? code.lastId * (code.lastId + 2) : code.keyOf({view.first.last, view.second.last});
    if (anyMissing && code.lastKey + 1 == 0) return std::nullopt;
    code.bits = std::bit_width(code.lastKey + (anyMissing ? 1 : 0));
    return code;
  }

  [[nodiscard]] WARPLENS_HD std::uint64_t keyOf(const Pair& pair) const {
    if (pair.missing) return lastKey + 1;
    if (!gapless) return (pair.first << secondBits | pair.second) << flipBits() | (pair.flipped ? 1 : 0);
    const auto below = static_cast<std::uint32_t>(lastId - pair.first);
    const std::uint64_t apart = pair.second - pair.first;
    return lastKey - below * (below + std::uint64_t{2}) + 2 * apart - (apart == 0 || pair.flipped ? 0 : 1);
  }

  [[nodiscard]] WARPLENS_HD Pair pairOf(std::uint64_t key) const {
    if (!gapless) {
      const std::uint64_t ids = key >> flipBits();
      return {ids >> secondBits, ids & ((std::uint64_t{1} << secondBits) - 1), unordered && key % 2 == 1};
    }
    const std::uint64_t fromEnd = lastKey - key;
    std::uint64_t below =
        std::min(static_cast<std::uint64_t>(std::sqrt(static_cast<double>(fromEnd))), +lastId);
    below -= below * below > fromEnd ? 1 : 0;  // The conversion may round up to a square.
    const std::uint64_t place = below * (below + 2) - fromEnd;
    return {lastId - below, lastId - below + (place + 1) / 2, place > 0 && place % 2 == 0};
  }

  /// Of two neighbours among sorted keys.
  [[nodiscard]] WARPLENS_HD bool isSamePair(std::uint64_t key, std::uint64_t next) const {
    if (!gapless) return (key ^ next) >> flipBits() == 0;
    return next == key || (next == key + 1 && pairOf(next).flipped);
  }

 private:
  [[nodiscard]] WARPLENS_HD int flipBits() const { return unordered ? 1 : 0; }
};

/// For ids too wide for a PairCode: where each part of a pair lies in one of several keys, sorted by in turn.
struct KeyLayout {
  static constexpr int absent = -1;

  int flipped = absent;
  int second = absent;
  int first = absent;
  int missing = absent;
  int bits = 0;

  [[nodiscard]] WARPLENS_HD std::uint64_t pack(const Pair& pair) const {
    return place(pair.flipped ? 1 : 0, flipped) | place(pair.second, second) | place(pair.first, first) |
           place(pair.missing ? 1 : 0, missing);
  }

 private:
  WARPLENS_HD static std::uint64_t place(std::uint64_t part, int shift) {
    return shift == absent ? 0 : part << shift;
  }
};

}  // namespace warplens::pairs
