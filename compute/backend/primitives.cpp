#include "compute/backend/primitives.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives_detail.hpp"

namespace warplens {
namespace cpu {
namespace {

/// Each pass counts the digits of every chunk, scans the counts, and lets the chunks scatter side by side.
template <class Key, class Value>
void radixSort(const Executor& executor, Buffer<Key>& keys, Buffer<Value>& values, int bits) {
  constexpr int digitBits = 8;
  constexpr Index radix = 1 << digitBits;
  constexpr Index step = 16 * chunkSize;
  const Index size = keys.size();
  auto otherKeys = executor.allocate<Key>(size);
  auto otherValues = executor.allocate<Value>(values.size());

  for (int shift = 0; shift < bits; shift += digitBits) {
    const auto digitAt = [shift, from = keys.data()](Index i) { return (from[i] >> shift) % radix; };
    std::vector<std::array<Index, radix>> places(divideUp(size, step));
    forChunks(executor, size, step, [&](Index begin, Index end) {
      std::array<Index, radix> counts{};
      for (Index i = begin; i < end; ++i) ++counts[digitAt(i)];
      places[begin / step] = counts;
    });

    Index next = 0;
    for (Index digit = 0; digit < radix; ++digit) {
      for (auto& ofChunk : places) next += std::exchange(ofChunk[digit], next);
    }

    forChunks(executor, size, step, [&](Index begin, Index end) {
      std::array<Index, radix> place = places[begin / step];
      for (Index i = begin; i < end; ++i) {
        const Index to = place[digitAt(i)]++;
        otherKeys.data()[to] = keys.data()[i];
        if (values.size() > 0) otherValues.data()[to] = values.data()[i];
      }
    });
    std::swap(keys, otherKeys);
    std::swap(values, otherValues);
  }
}

Buffer<Index> selectOnes(const Executor& executor, const Buffer<std::uint8_t>& flags) {
  const auto places = executor.allocate<Index>(divideUp(flags.size(), chunkSize));
  forChunks(executor, flags.size(), chunkSize, [&](Index begin, Index end) {
    places.data()[begin / chunkSize] = std::count(flags.data() + begin, flags.data() + end, 1);
  });
  auto positions = executor.allocate<Index>(exclusiveSum(executor, places));
  forChunks(executor, flags.size(), chunkSize, [&](Index begin, Index end) {
    Index next = places.data()[begin / chunkSize];
    for (Index i = begin; i < end; ++i) {
      if (flags.data()[i] != 0) positions.data()[next++] = i;
    }
  });
  return positions;
}

}  // namespace
}  // namespace cpu

namespace {

template <class Key, class Value>
void sortAs(const Executor& executor, Words& keys, Words& values, int bits) {
  auto typedKeys = keys.bytes.as<Key>();
  auto typedValues = values.bytes.as<Value>();
  if (executor.onGpu()) {
    cuda::radixSort(executor, typedKeys, typedValues, bits);
  } else {
    cpu::radixSort(executor, typedKeys, typedValues, bits);
  }
  keys.bytes = typedKeys.template as<std::byte>();
  values.bytes = typedValues.template as<std::byte>();
}

}  // namespace

void sortByKey(const Executor& executor, Words& keys, Words& values, int bits) {
  if (keys.size() < 2 || bits == 0) return;
  const Index bytes = keys.bytes.size() + values.bytes.size();
  const bool lacksRoom = executor.onGpu() && !cuda::hasRoomFor(bytes + bytes / 8, MemoryUse::scratch);
  const bool inPieces =
      lacksRoom || executor.isSpilled(keys.bytes.data()) || executor.isSpilled(values.bytes.data());
  (inPieces ? sortInPieces : sortAtOnce)(executor, keys, values, bits);
}

void sortAtOnce(const Executor& executor, Words& keys, Words& values, int bits) {
  if (values.wide) {
    sortAs<std::uint64_t, std::uint64_t>(executor, keys, values, bits);
  } else if (keys.wide) {
    sortAs<std::uint64_t, std::uint32_t>(executor, keys, values, bits);
  } else {
    sortAs<std::uint32_t, std::uint32_t>(executor, keys, values, bits);
  }
}

Index exclusiveSum(const Executor& executor, const Buffer<Index>& counts) {
  if (counts.size() == 0) return 0;
  const auto last = [&] { return executor.download(counts.data() + counts.size() - 1, 1).front(); };
  const Index lastCount = last();
  if (executor.onGpu()) {
    cuda::scanInPlace(executor, counts);
  } else {
    // One thread is enough: callers have a count for each 64 elements or more.
    std::exclusive_scan(counts.data(), counts.data() + counts.size(), counts.data(), Index{0});
  }
  return last() + lastCount;
}

Index countOnes(const Executor& executor, const Buffer<std::uint64_t>& words) {
  return reduce(executor, divideUp(words.size(), CountOnes::wordsAtOnce),
                CountOnes{words.data(), words.size()})
      .count;
}

Buffer<Index> positionsOfOnes(const Executor& executor, const Buffer<std::uint8_t>& flags) {
  if (flags.size() == 0) return executor.allocate<Index>(0);
  return executor.onGpu() ? cuda::selectOnes(executor, flags) : cpu::selectOnes(executor, flags);
}

}  // namespace warplens
