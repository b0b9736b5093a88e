// The only file that compiles CUB's device-wide algorithms, which are slow to build.
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

#include "compute/backend/loops.cuh"
#include "compute/backend/primitives_detail.hpp"

namespace warplens::cuda {
namespace {

/// CUB is called twice: to ask how much scratch memory it needs, then to run.
template <class Algorithm>
void withScratch(const Executor& executor, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes));
  const auto scratch = executor.allocate<std::byte>(static_cast<Index>(bytes), MemoryUse::scratch);
  check(algorithm(scratch.data(), bytes));
}

}  // namespace

template <class Key, class Value>
void radixSort(const Executor& executor, Buffer<Key>& keys, Buffer<Value>& values, int bits) {
  const auto otherKeys = executor.allocate<Key>(keys.size(), MemoryUse::scratch);
  const auto otherValues = executor.allocate<Value>(values.size(), MemoryUse::scratch);
  cub::DoubleBuffer<Key> bothKeys(keys.data(), otherKeys.data());
  cub::DoubleBuffer<Value> bothValues(values.data(), otherValues.data());
  withScratch(executor, [&](void* scratch, std::size_t& bytes) {
    if (values.size() == 0) {
      return cub::DeviceRadixSort::SortKeys(scratch, bytes, bothKeys, keys.size(), 0, bits,
                                            executor.stream());
    }
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, bothKeys, bothValues, keys.size(), 0, bits,
                                           executor.stream());
  });
  if (bothKeys.Current() != keys.data()) keys = otherKeys;
  if (bothValues.Current() != values.data()) values = otherValues;
}

template void radixSort(const Executor&, Buffer<std::uint32_t>&, Buffer<std::uint32_t>&, int);
template void radixSort(const Executor&, Buffer<std::uint64_t>&, Buffer<std::uint32_t>&, int);
template void radixSort(const Executor&, Buffer<std::uint64_t>&, Buffer<std::uint64_t>&, int);

WARPLENS_GPU_REDUCE(CountOnes);

void scanInPlace(const Executor& executor, const Buffer<Index>& counts) {
  withScratch(executor, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, counts.data(), counts.size(), executor.stream());
  });
}

Buffer<Index> selectOnes(const Executor& executor, const Buffer<std::uint8_t>& flags) {
  // Counting first reads a byte an element, and spares reserving eight.
  const auto count = executor.allocate<Index>(1);
  withScratch(executor, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, flags.data(), count.data(), flags.size(),
                                  executor.stream());
  });
  auto positions = executor.allocate<Index>(executor.download(count).front());
  withScratch(executor, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, thrust::counting_iterator<Index>(0), flags.data(),
                                      positions.data(), count.data(), flags.size(), executor.stream());
  });
  return positions;
}

}  // namespace warplens::cuda
