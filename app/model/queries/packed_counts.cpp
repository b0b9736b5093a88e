#include "app/model/queries/packed_counts.hpp"

#include <algorithm>

namespace warplens::model {
namespace {

template <class T>
PackedCounts narrowed(std::span<const Index> counts) {
  PackedCounts packed{sizeof(T), std::vector<std::uint8_t>(counts.size() * sizeof(T))};
  std::ranges::transform(counts, reinterpret_cast<T*>(packed.bytes.data()),
                         [](Index count) { return static_cast<T>(count); });
  return packed;
}

}  // namespace

PackedCounts PackedCounts::of(std::span<const Index> counts, Index peak) {
  if (peak < 1 << 8) return narrowed<std::uint8_t>(counts);
  if (peak < 1 << 16) return narrowed<std::uint16_t>(counts);
  return peak < Index{1} << 32 ? narrowed<std::uint32_t>(counts) : narrowed<std::uint64_t>(counts);
}

}  // namespace warplens::model
