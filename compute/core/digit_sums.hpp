// Cuts floats into digits at fixed powers of two, and sums each digit. Each kind of processor has the way
// that is fastest on it, and all give the same integers.
#pragma once

#include <cmath>

#include "compute/core/float_bits.hpp"

namespace warplens::digits {

/// A digit is a run of this many bits of a term's magnitude, with the term's sign, so it is an int32.
inline constexpr int bits = 31;
inline constexpr int count = 4;

/// The highest digit comes first.
using Sums = Packet<Index, count>;

/// Gives the low 32 bits of `word` times 2 to the power of -`shift`, for any shift.
WARPLENS_HD inline unsigned shifted(std::uint64_t word, int shift) {
#ifdef __CUDA_ARCH__
  // A card's shifts give 0 for a count that is too large, as a negative one is, so they need no test.
  std::uint64_t right = 0;
  asm("shr.u64 %0, %1, %2;" : "=l"(right) : "l"(word), "r"(shift));
  return static_cast<unsigned>(right) | __funnelshift_lc(0, static_cast<unsigned>(word), -shift);
#else
  if (shift <= -32 || shift >= 64) return 0;
  return static_cast<unsigned>(shift < 0 ? word << -shift : word >> shift);
#endif
}

WARPLENS_HD inline void addSigned(Index& sum, int digit, int sign) {
#ifdef __CUDA_ARCH__
  // The compiler would widen both factors first, and multiply in 64 bits.
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(sum) : "r"(digit), "r"(sign));
#else
  sum += Index{digit} * sign;
#endif
}

/// This way takes no float64 arithmetic, at which most cards are slow.
template <class Real, int Terms>
WARPLENS_HD Sums sumByShifting(const Packet<Real, Terms>& terms, int exponent) {
  constexpr unsigned mask = (1U << bits) - 1;
  Sums sums{};
  WARPLENS_UNROLL
  for (int i = 0; i < Terms; ++i) {
    const auto term = FloatBits<Real>::of(terms[i]);
    WARPLENS_UNROLL
    for (int place = 0; place < count; ++place) {
      const unsigned digit = shifted(term.significand(), exponent - place * bits - term.exponent()) & mask;
      addSigned(sums[place], static_cast<int>(digit), term.sign());
    }
  }
  return sums;
}

#ifdef __CUDA_ARCH__

/// This way is for a card that is fast at float64. Adding a large power of two, rounded toward zero, leaves a
/// digit in the low bits.
template <class Real, int Terms>
__device__ Sums sumByRounding(const Packet<Real, Terms>& terms, int exponent) {
  const double scale = FloatBits<double>::powerOfTwo(-exponent);
  Sums sums{};
  WARPLENS_UNROLL
  for (int i = 0; i < Terms; ++i) {
    double rest = std::abs(double{terms[i]}) * scale;
    WARPLENS_UNROLL
    for (int place = 0; place < count; ++place) {
      const double offset = FloatBits<double>::powerOfTwo(FloatBits<double>::fractionBits - place * bits);
      const double rounded = __dadd_rz(rest, offset);
      addSigned(sums[place], __double2loint(rounded), FloatBits<Real>::of(terms[i]).sign());
      rest -= rounded - offset;
    }
  }
  return sums;
}

#else

inline Index toInteger(float digit) {
  return static_cast<int>(digit);
}

/// AVX2 converts float64 slowly, but adding this number leaves the digit in the low bits.
inline Index toInteger(double digit) {
  constexpr double offset = 0x1.8p52;
  return std::bit_cast<Index>(digit + offset) - std::bit_cast<Index>(offset);
}

/// This way fills a CPU's vectors. `Real` must hold 2 to the power of -`exponent`.
template <class Real, int Terms>
Sums sumByTruncating(const Packet<Real, Terms>& terms, int exponent) {
  const auto scale = static_cast<Real>(FloatBits<double>::powerOfTwo(-exponent));
  Sums sums{};
  for (int i = 0; i < Terms; ++i) {
    Real rest = terms[i] * scale;
    for (Index& sum : sums.values) {
      const Real digit = std::trunc(rest);
      sum += toInteger(digit);
      rest = (rest - digit) * Real{Index{1} << bits};
    }
  }
  return sums;
}

#endif

/// The unit of the highest digit is 2 to the `exponent`. The terms are finite, and have no bit above that
/// digit.
template <class Real, int Terms>
WARPLENS_HD Sums sum(const Packet<Real, Terms>& terms, int exponent) {
#ifndef __CUDA_ARCH__
  if (Terms > 1 && -exponent <= FloatBits<Real>::bias) return sumByTruncating(terms, exponent);
#elif __CUDA_ARCH__ == 900
  // The code for 8.0 and 10.0 also runs on cards that are slow at float64.
  if (Terms > 1) return sumByRounding(terms, exponent);
#endif
  return sumByShifting(terms, exponent);
}

}  // namespace warplens::digits
