#pragma once

#include "compute/backend/primitives.hpp"

namespace warplens::cuda {

template <class Key, class Value>
void radixSort(const Executor& executor, Buffer<Key>& keys, Buffer<Value>& values, int bits);

void scanInPlace(const Executor& executor, const Buffer<Index>& counts);

Buffer<Index> selectOnes(const Executor& executor, const Buffer<std::uint8_t>& flags);

}  // namespace warplens::cuda
