#pragma once

#include <span>
#include <vector>

#include "base/portable.hpp"

namespace warplens::model {

/// It holds counts in as few bytes each as the greatest needs, since a picture of them is sent at every
/// frame.
struct PackedCounts {
  std::uint8_t width = 1;
  std::vector<std::uint8_t> bytes;

  static PackedCounts of(std::span<const Index> counts, Index peak);

  /// Calls `use` with a span of the unsigned type that they have.
  template <class Use>
  auto visit(const Use& use) const {
    const auto as = [&]<class T>(T) {
      return use(std::span(reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)));
    };
    if (width == 1) return as(std::uint8_t{});
    if (width == 2) return as(std::uint16_t{});
    return width == 4 ? as(std::uint32_t{}) : as(std::uint64_t{});
  }

  Index operator[](std::size_t cell) const {
    return visit([cell](auto counts) { return static_cast<Index>(counts[cell]); });
  }
};

}  // namespace warplens::model
