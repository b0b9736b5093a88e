// Numbers as unsigned integers in the same order, for radix sort and selection.
#pragma once

#include <bit>
#include <cmath>

#include "compute/core/array.hpp"

namespace warplens {

template <class T>
using SortKey = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T>
inline constexpr SortKey<T> signOfKey = SortKey<T>{1} << (8 * sizeof(SortKey<T>) - 1);

template <class T>
WARPLENS_HD std::uint64_t toSortKey(T number) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto bits = std::bit_cast<SortKey<T>>(number);
    return bits > signOfKey<T> ? ~bits : bits | signOfKey<T>;  // The two zeros have one key.
  } else {
    return static_cast<SortKey<T>>(number) ^ (std::is_signed_v<T> ? signOfKey<T> : 0);
  }
}

template <class T>
WARPLENS_HD T fromSortKey(std::uint64_t wide) {
  const auto key = static_cast<SortKey<T>>(wide);
  if constexpr (std::is_floating_point_v<T>) {
    return std::bit_cast<T>((key & signOfKey<T>) != 0 ? key ^ signOfKey<T> : ~key);
  } else {
    return static_cast<T>(key ^ (std::is_signed_v<T> ? signOfKey<T> : 0));
  }
}

/// The keys of an array's stored numbers, counted from the lowest, so that they take few bits.
struct SortKeys {
  ArrayView values;
  std::uint64_t lowest = 0;
  /// No key is above this.
  std::uint64_t span = 0;

  /// `summary` is that of `array`. Under a negative slope, which only a volume has, the values descend.
  static SortKeys of(const Array& array, const Summary& summary) {
    return visitScalar(array.type(), [&]<class T>(T) {
      std::uint64_t least = toSortKey(static_cast<T>(summary.storedMin));
      std::uint64_t most = toSortKey(static_cast<T>(summary.storedMax));
      if constexpr (std::is_floating_point_v<T>) {
        const bool bounded = summary.finite > 0 && summary.infinite == 0 && array.rescale() == Rescale{};
        least = toSortKey(static_cast<T>(bounded ? summary.min : -infinity));
        most = toSortKey(static_cast<T>(bounded ? summary.max : infinity));
      }
      return SortKeys{array.view(), least, most - least};
    });
  }

  [[nodiscard]] int bits() const { return std::bit_width(span); }

  /// Of a row that is not missing.
  WARPLENS_HD std::uint64_t operator[](Index row) const {
    return visitScalar(values.type,
                       [&](auto zero) { return toSortKey(values.typed<decltype(zero)>()[row]); }) -
           lowest;
  }

  [[nodiscard]] double valueOf(std::uint64_t key) const {
    return values.rescale(visitScalar(
        values.type, [&]<class T>(T) { return static_cast<double>(fromSortKey<T>(key + lowest)); }));
  }
};

}  // namespace warplens
