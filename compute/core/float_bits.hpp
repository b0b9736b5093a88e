// The parts of a float32 or float64 as integers, with which most cards are far faster than with float64.
#pragma once

#include <algorithm>
#include <type_traits>

#include "base/portable.hpp"

namespace warplens {

template <class Real>
struct FloatBits {
  using Word = std::conditional_t<sizeof(Real) == 8, std::int64_t, std::int32_t>;

  static constexpr int fractionBits = std::numeric_limits<Real>::digits - 1;
  static constexpr int bias = std::numeric_limits<Real>::max_exponent - 1;
  static constexpr Word allButSign = std::numeric_limits<Word>::max();
  static constexpr Word fractionMask = (Word{1} << fractionBits) - 1;
  static constexpr Word infiniteMagnitude = allButSign & ~fractionMask;

  Word word;

  WARPLENS_HD static FloatBits of(Real value) { return {std::bit_cast<Word>(value)}; }
  /// The result must be a normal number.
  WARPLENS_HD static Real powerOfTwo(int exponent) {
    return FloatBits{Word{exponent + bias} << fractionBits}.value();
  }
  [[nodiscard]] WARPLENS_HD Real value() const { return std::bit_cast<Real>(word); }

  /// Magnitudes are in the order of the absolute values, with NaN last.
  [[nodiscard]] WARPLENS_HD Word magnitude() const { return word & allButSign; }
  [[nodiscard]] WARPLENS_HD bool isFinite() const { return magnitude() < infiniteMagnitude; }

  /// Words in this form are in the order of the values. Doing it twice gives the float back.
  [[nodiscard]] WARPLENS_HD FloatBits ordered() const { return {word < 0 ? word ^ allButSign : word}; }

  /// A finite value is its sign, times its significand, times 2 to its exponent.
  [[nodiscard]] WARPLENS_HD int sign() const { return word < 0 ? -1 : 1; }

  [[nodiscard]] WARPLENS_HD std::uint64_t significand() const {
    return static_cast<std::make_unsigned_t<Word>>(magnitude() -
                                                   (Word{biasedExponent() - 1} << fractionBits));
  }

  [[nodiscard]] WARPLENS_HD int exponent() const { return biasedExponent() - bias - fractionBits; }

 private:
  /// A subnormal value has the exponent of the least normal one.
  [[nodiscard]] WARPLENS_HD int biasedExponent() const {
    return std::max(static_cast<int>(magnitude() >> fractionBits), 1);
  }
};

}  // namespace warplens
