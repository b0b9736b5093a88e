// Test data on the host.
#pragma once

#include <algorithm>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "base/format.hpp"
#include "compute/text/encode.hpp"

namespace warplens::test {

using Doubles = std::vector<double>;
using Indices = std::vector<Index>;
using Texts = std::vector<std::string>;

/// Integers of which some may be missing.
template <class T>
using Gappy = std::vector<std::optional<T>>;

template <class T>
Array hostArray(const std::vector<T>& values, Rescale rescale = {}) {
  const auto buffer = hostBuffer<T>(std::ssize(values));
  std::ranges::copy(values, buffer.data());
  return Array(buffer, {}, rescale);
}

template <class T>
Array hostArray(const Gappy<T>& values, Rescale rescale = {}) {
  const auto buffer = hostBuffer<T>(std::ssize(values));
  const auto validBits = hostBuffer<std::uint8_t>(divideUp(buffer.size(), 8));
  std::fill_n(validBits.data(), validBits.size(), 0);
  for (Index i = 0; i < buffer.size(); ++i) {
    buffer.data()[i] = values[i].value_or(T{});
    if (values[i]) validBits.data()[i / 8] |= static_cast<std::uint8_t>(1 << (i % 8));
  }
  return Array(buffer, validBits, rescale);
}

template <class T>
Column hostColumn(const std::string& name, const std::vector<T>& values) {
  return {.name = name, .values = hostArray(values)};
}

/// An empty text is missing.
inline Column hostColumn(const std::string& name, const Texts& texts) {
  Column column = encodeText(Executor(Device::cpu), std::ssize(texts),
                             [&](Index row) { return std::string_view(texts[row]); });
  column.name = name;
  return column;
}

inline Doubles hostValues(const Array& array) {
  Doubles values(array.size());
  for (Index i = 0; i < array.size(); ++i) values[i] = array.view().value(i);
  return values;
}

inline Texts cellsOf(const Column& column) {
  Texts cells(column.values.size());
  for (Index row = 0; row < column.values.size(); ++row) cells[row] = formatCell(column, row);
  return cells;
}

/// Seeded, and made without the product's generator.
template <class T, class Distribution>
std::vector<T> sample(Index size, Distribution distribution, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  std::vector<T> values(size);
  for (T& value : values) value = static_cast<T>(distribution(engine));
  return values;
}

template <class T>
std::vector<T> uniformIntegers(Index size, T low, T high, std::uint64_t seed) {
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  return sample<T>(size, std::uniform_int_distribution<Wide>(low, high), seed);
}

template <class T>
std::vector<T> uniformReals(Index size, double low, double high, std::uint64_t seed) {
  return sample<T>(size, std::uniform_real_distribution(low, high), seed);
}

/// Calls `visit` with a zero of each stored type.
template <class Visit>
void forEachScalarType(const Visit& visit) {
  for (int type = 0; type <= static_cast<int>(ScalarType::float64); ++type) {
    visitScalar(static_cast<ScalarType>(type), visit);
  }
}

/// Over the type's whole range; for floats, from -1,000 to 1,000.
template <class T>
std::vector<T> anyValues(Index size, std::uint64_t seed) {
  if constexpr (std::is_integral_v<T>) {
    return uniformIntegers(size, std::numeric_limits<T>::min(), std::numeric_limits<T>::max(), seed);
  } else {
    return uniformReals<T>(size, -1000, 1000, seed);
  }
}

}  // namespace warplens::test
