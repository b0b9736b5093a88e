// Powers and logarithms to about five digits. The libraries' own round differently on the CPU and the GPU,
// and a layout would magnify that into another map.
#pragma once

#include <cmath>
#include <numbers>

#include "compute/core/float_bits.hpp"

namespace warplens::umap {

/// Exponents beyond ±120 count as those.
WARPLENS_HD inline float twoToThe(float exponent) {
  const float bounded = std::clamp(exponent, -120.0F, 120.0F);
  const int whole = static_cast<int>(bounded + 128.5F) - 128;
  const float x = (bounded - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
  const float series = 1 + x * (1 + x * (1 / 2.0F + x * (1 / 6.0F + x * (1 / 24.0F + x * (1 / 120.0F)))));
  return series * FloatBits<float>::powerOfTwo(whole);
}

/// The value must be a positive normal number.
WARPLENS_HD inline float binaryLogarithm(float value) {
  using Bits = FloatBits<float>;
  // What is left lies between the roots of a half and of two, where the series is quickest.
  const int whole =
      (Bits::of(value).word - Bits::of(std::numbers::sqrt2_v<float> / 2).word) >> Bits::fractionBits;
  const float rest = Bits{Bits::of(value).word - whole * (1 << Bits::fractionBits)}.value();
  const float x = (rest - 1) / (rest + 1);
  return static_cast<float>(whole) +
         2 * std::numbers::log2e_v<float> * x * (1 + x * x * (1 / 3.0F + x * x * (1 / 5.0F)));
}

}  // namespace warplens::umap
