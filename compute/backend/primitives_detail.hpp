// What the files behind primitives.hpp share.
#pragma once

#include "compute/backend/primitives.hpp"

namespace warplens {

struct CountOnes {
  static constexpr int wordsAtOnce = 4;

  struct Value {
    Index count = 0;

    WARPLENS_HD void merge(const Value& other) { count += other.count; }
  };

  const std::uint64_t* words;
  Index size;

  WARPLENS_HD void operator()(Index packet, Value& total) const {
    for (const std::uint64_t word : loadPacket<wordsAtOnce>(words, packet, size).values)
      total.count += countBits(word);
  }
};

/// The two ways of `sortByKey`.
void sortAtOnce(const Executor& executor, Words& keys, Words& values, int bits);
void sortInPieces(const Executor& executor, Words& keys, Words& values, int bits);

namespace cuda {

template <class Key, class Value>
void radixSort(const Executor& executor, Buffer<Key>& keys, Buffer<Value>& values, int bits);

void scanInPlace(const Executor& executor, const Buffer<Index>& counts);

Buffer<Index> selectOnes(const Executor& executor, const Buffer<std::uint8_t>& flags);

}  // namespace cuda
}  // namespace warplens
