// Values whose plain sum depends on their order, and ways to reorder and divide them.
#pragma once

#include "tests/support/data.hpp"

namespace warplens::test {

template <class T>
std::vector<T> shuffled(std::vector<T> values, std::uint64_t seed) {
  std::ranges::shuffle(values, std::mt19937_64(seed));
  return values;
}

/// Each part takes up to half of what is left, so that they range from long to empty.
template <class T>
std::vector<std::vector<T>> cutUnevenly(const std::vector<T>& values, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<std::vector<T>> parts;
  for (auto first = values.begin(); first != values.end();) {
    const auto last = first + std::uniform_int_distribution<Index>(0, (values.end() - first + 1) / 2)(engine);
    parts.emplace_back(first, last);
    first = last;
  }
  return parts;
}

/// Of both signs, with exponents from `lowest` to `highest`.
template <class Real>
std::vector<Real> ofManySizes(Index size, int lowest, int highest, std::uint64_t seed) {
  std::vector<Real> values = uniformReals<Real>(size, -0.99, 0.99, seed);
  const std::vector<int> exponents = uniformIntegers(size, lowest, highest, seed + 1);
  for (Index i = 0; i < size; ++i) values[i] = std::ldexp(values[i], exponents[i]);
  return values;
}

/// These are finite: ordinary, far from zero, subnormal, huge, of all sizes, and with outliers that cancel.
template <class Real>
std::vector<std::vector<Real>> messyColumns(Index size) {
  constexpr int lowest = std::numeric_limits<Real>::min_exponent;
  constexpr int highest = std::numeric_limits<Real>::max_exponent;
  std::vector<Real> withOutliers = ofManySizes<Real>(size, -20, 20, 1);
  withOutliers[size / 3] = Real{1e33F};
  withOutliers[size / 2] = -withOutliers[size / 3];
  return {ofManySizes<Real>(size, -20, 20, 2),
          uniformReals<Real>(size, 1e6, 1e6 + 1, 3),
          ofManySizes<Real>(size, lowest - 20, lowest + 20, 4),
          ofManySizes<Real>(size, highest - 20, highest, 5),
          ofManySizes<Real>(size, lowest, highest, 6),
          withOutliers};
}

}  // namespace warplens::test
