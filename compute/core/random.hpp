// Random numbers with no state: each is a function of a seed and a position, so the result is the same
// for every launch shape and number of threads.
#pragma once

#include <vector_types.h>

#include <cmath>
#include <numbers>

#include "base/portable.hpp"

// cuRAND's Philox then compiles for the host too, which spares linking the library.
#define QUALIFIERS WARPLENS_HD inline
#include <curand_philox4x32_x.h>
#undef QUALIFIERS

namespace warplens {

/// 128 random bits, and the usual ways to spend them.
struct Draw {
  uint4 bits;

  /// In [0, 1).
  [[nodiscard]] WARPLENS_HD float uniform() const { return unit(bits.x); }

  /// In [0, 1), to 53 bits.
  [[nodiscard]] WARPLENS_HD double fineUniform() const { return static_cast<double>(wide() >> 11) * 0x1p-53; }

  /// In [0, count). The bias is under count / 2^64.
  [[nodiscard]] WARPLENS_HD Index below(Index count) const {
    return static_cast<Index>((Int128{wide()} * count) >> 64);
  }

  [[nodiscard]] WARPLENS_HD bool coin() const { return (bits.x & 1) != 0; }

  /// Standard normal, by Box and Muller; independent of those above.
  [[nodiscard]] WARPLENS_HD float normal() const {
    const float aboveZero = (static_cast<float>(bits.z) + 0.5F) * 0x1p-32F;
    return sqrtf(-2 * logf(aboveZero)) * cosf(2 * std::numbers::pi_v<float> * unit(bits.w));
  }

 private:
  WARPLENS_HD static float unit(unsigned word) { return static_cast<float>(word >> 8) * 0x1p-24F; }
  [[nodiscard]] WARPLENS_HD std::uint64_t wide() const { return (std::uint64_t{bits.x} << 32) | bits.y; }
};

/// One of many independent sequences under a seed.
struct Random {
  std::uint64_t seed = 0;
  std::uint64_t sequence = 0;

  WARPLENS_HD Draw operator[](std::uint64_t position) const {
    return {curand_Philox4x32_10({low(position), high(position), low(sequence), high(sequence)},
                                 {low(seed), high(seed)})};
  }

 private:
  WARPLENS_HD static unsigned low(std::uint64_t word) { return static_cast<unsigned>(word); }
  WARPLENS_HD static unsigned high(std::uint64_t word) { return static_cast<unsigned>(word >> 32); }
};

}  // namespace warplens
