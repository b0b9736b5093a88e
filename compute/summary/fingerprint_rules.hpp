#pragma once

#include "compute/core/batch.hpp"
#include "compute/core/stir.hpp"

namespace warplens::summary {

/// Each batch is hashed with its number, and the hashes are added, which can be done in any order.
struct HashValues {
  struct Value {
    std::uint64_t sum = 0;

    WARPLENS_HD void merge(const Value& other) { sum += other.sum; }
  };

  static constexpr std::uint64_t absent = 0x7FF8'DEAD'BEEF'0001;

  ArrayView values;
  /// It is the number of their first batch among those of all shards.
  Index firstBatch;

  WARPLENS_HD void operator()(Index batch, Value& total) const {
    const Batch<std::uint64_t> words = convertBatch(values, batch, +absent, [](auto stored) {
      if constexpr (std::is_floating_point_v<decltype(stored)>) {
        return std::isnan(stored) ? +absent : std::bit_cast<std::uint64_t>(double{stored});
      } else {
        return static_cast<std::uint64_t>(stored);
      }
    });
    std::uint64_t hash = stir(1, static_cast<std::uint64_t>(firstBatch + batch));
    WARPLENS_UNROLL
    for (int row = 0; row < batchSize; ++row) hash = stir(hash, words[row]);
    total.sum += stir(hash, 0);
  }
};

}  // namespace warplens::summary
