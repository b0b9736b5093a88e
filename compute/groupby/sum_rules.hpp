// Exact sums by slot. Each term is cut into digits at fixed powers of two, which are added as integers.
#pragma once

#include <tuple>

#include "compute/core/float_bits.hpp"
#include "compute/groupby/slots.hpp"
#include "compute/groupby/wide_number.hpp"

namespace warplens::groupby {

/// It stands for its sign, times its significand, times 2 to its exponent.
struct Term {
  std::uint64_t significand = 0;
  int exponent = 0;
  int sign = 1;

  /// What is not finite counts as 0.
  WARPLENS_HD static Term of(double value) {
    const auto bits = FloatBits<double>::of(value);
    return {bits.isFinite() ? bits.significand() : 0, bits.exponent(), bits.sign()};
  }
};

struct FloatTerms {
  ArrayView values;

  [[nodiscard]] WARPLENS_HD Batch<double> load(Index batch) const { return valueBatch(values, batch); }
  [[nodiscard]] WARPLENS_HD static Term termOf(double value, int /*slot*/) { return Term::of(value); }
};

struct IntegerTerms {
  ArrayView values;

  [[nodiscard]] WARPLENS_HD Batch<std::uint64_t> load(Index batch) const {
    return convertBatch(values, batch, std::uint64_t{0}, [](auto stored) { return wholeBits(stored); });
  }

  [[nodiscard]] WARPLENS_HD Term termOf(std::uint64_t bits, int /*slot*/) const {
    const bool isNegative = values.type != ScalarType::uint64 && static_cast<Index>(bits) < 0;
    return {isNegative ? 0 - bits : bits, 0, isNegative ? -1 : 1};
  }
};

/// These are the squared distances from each slot's mean. The exponent is kept apart, so none overflows.
struct SquareTerms {
  ArrayView values;
  const DoubleDouble* means;

  [[nodiscard]] WARPLENS_HD Batch<DoubleDouble> load(Index batch) const {
    return convertBatch(values, batch, DoubleDouble{notANumber, 0},
                        [&](auto stored) { return split(stored); });
  }

  [[nodiscard]] WARPLENS_HD Term termOf(DoubleDouble value, int slot) const {
    const DoubleDouble mean = means[slot];
    const double whole = (value.high - mean.high) + (value.low - mean.low);
    const bool isHalved = !FloatBits<double>::of(whole).isFinite();
    const Term distance = Term::of(isHalved ? value.high / 2 - mean.high / 2 : whole);
    const auto significand = static_cast<double>(distance.significand);
    Term square = Term::of(significand * significand);
    square.exponent += 2 * (distance.exponent + (isHalved ? 1 : 0));
    return square;
  }

 private:
  template <class T>
  [[nodiscard]] WARPLENS_HD DoubleDouble split(T stored) const {
    if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
      const T low = stored % 2048;
      return {values.rescale(static_cast<double>(stored - low)),
              static_cast<double>(low) * values.rescale.slope};
    } else {
      return {values.rescale(static_cast<double>(stored)), 0};
    }
  }
};

/// It says which slots and which bits a table of digits is for. No term has a bit above those.
struct DigitWindow {
  int firstSlot = 0;
  int slots = 0;
  /// The unit of a slot's first digit is 2 to this power.
  int lowest = 0;
  int places = digitsAtOnce;
};

template <class Terms>
struct AddTerms {
  SlotView slots;
  Terms terms;
  DigitWindow window;
  /// It is lowered to the exponent of any bit that lies below the window, which spoils the sums.
  int* lowestNeeded;

  auto rowInputs() { return std::tie(slots.ids, slots.filter, terms.values); }

  template <class Cells>
  WARPLENS_HD void operator()(Index batch, Cells& cells) const {
    const auto loaded = terms.load(batch);
    const Batch<int> slotOf = slots(batch);
    int lowest = window.lowest;
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) {
      const int slot = slotOf[row] - window.firstSlot;
      if (static_cast<unsigned>(slot) >= static_cast<unsigned>(window.slots)) continue;
      Term term = terms.termOf(loaded[row], slotOf[row]);
      if (term.exponent < window.lowest) {
        if (term.significand == 0) continue;
        const int zeros = lowestBit(term.significand);
        term = {term.significand >> zeros, term.exponent + zeros, term.sign};
        lowest = std::min(lowest, term.exponent);
        if (term.exponent < window.lowest) continue;
      }
      if (term.significand != 0) add(term, slot, cells);
    }
    if (lowest < window.lowest) lowerTo(*lowestNeeded, lowest);
  }

 private:
  template <class Cells>
  WARPLENS_HD void add(const Term& term, int slot, Cells& cells) const {
    const auto position = static_cast<unsigned>(term.exponent - window.lowest);
    const int place = std::min(static_cast<int>(position / digitBits), window.places - digitsAtOnce);
    const Unsigned128 bits = Unsigned128{term.significand} << (position - place * digitBits);
    Digits digits;
    WARPLENS_UNROLL
    for (int i = 0; i < digitsAtOnce; ++i)
      digits[i] = term.sign * (static_cast<int>(bits >> (i * digitBits)) & ((1 << digitBits) - 1));
    cells.add(slot * window.places + place, digits);
  }
};

struct JoinDigits {
  DigitWindow window;
  Index* cells;
  WideNumber* totals;

  WARPLENS_HD void operator()(Index slot) const {
    totals[window.firstSlot + slot] =
        WideNumber::ofDigits(cells + slot * window.places, window.places, window.lowest);
  }
};

struct FindMeans {
  const WideNumber* totals;
  const Index* counts;
  DoubleDouble* means;

  WARPLENS_HD void operator()(Index slot) const {
    means[slot] = counts[slot] > 0 ? totals[slot].over(counts[slot]).split() : DoubleDouble{0, 0};
  }
};

/// Gives a sum, a mean, or from totals of squares, a deviation.
struct RoundTotals {
  Statistic statistic;
  const WideNumber* totals;
  const Index* counts;
  /// These count infinities, and are null if the column has none.
  const Index* above;
  const Index* below;
  double unit;
  double* results;

  WARPLENS_HD void operator()(Index slot) const { results[slot] = resultOf(slot); }

 private:
  [[nodiscard]] WARPLENS_HD double resultOf(Index slot) const {
    const Index count = counts[slot];
    const bool isAbove = above != nullptr && above[slot] > 0;
    const bool isBelow = below != nullptr && below[slot] > 0;
    if (statistic == Statistic::deviation)
      return count < 2 || isAbove || isBelow ? notANumber : unit * totals[slot].over(count - 1).squareRoot();
    if (count == 0 || (isAbove && isBelow)) return notANumber;
    if (isAbove || isBelow) return isAbove ? double{infinity} : -infinity;
    return (statistic == Statistic::mean ? totals[slot].over(count) : totals[slot]).rounded();
  }
};

struct Overflows {
  Index count = 0;

  WARPLENS_HD void merge(const Overflows& other) { count += other.count; }
};

struct NarrowTotals {
  using Value = Overflows;

  const WideNumber* totals;
  Index* sums;

  WARPLENS_HD void operator()(Index slot, Overflows& overflows) const {
    const Int128 total = totals[slot].integer();
    sums[slot] = static_cast<Index>(total);
    overflows.count += sums[slot] != total ? 1 : 0;
  }
};

/// Each mean is rounded to the nearest tick, and a half goes up.
struct MeanTicks {
  const WideNumber* totals;
  const Index* counts;
  Index ticksPerUnit;
  Index* means;

  WARPLENS_HD void operator()(Index slot) const {
    const Index count = counts[slot] > 0 ? counts[slot] : 1;
    const Int128 raised = totals[slot].integer() * ticksPerUnit + count / 2;
    means[slot] = static_cast<Index>((raised < 0 ? raised - (count - 1) : raised) / count);
  }
};

}  // namespace warplens::groupby
