// Relaxed atomic access to plain memory, from either back end.
#pragma once

#include "base/portable.hpp"

#ifdef __CUDACC__
#include <cuda/atomic>
#else
#include <atomic>
#endif

namespace warplens {

#ifdef __CUDACC__
template <class T>
using AtomicRef = ::cuda::atomic_ref<T, ::cuda::thread_scope_device>;
inline constexpr auto relaxed = ::cuda::memory_order_relaxed;
#else
template <class T>
using AtomicRef = std::atomic_ref<T>;
inline constexpr auto relaxed = std::memory_order_relaxed;
#endif

/// These read first, so an extreme that many threads share is seldom written.
template <class T>
WARPLENS_HD void raiseTo(T& shared, T value) {
  const AtomicRef<T> atomic(shared);
  for (T seen = atomic.load(relaxed); seen < value && !atomic.compare_exchange_weak(seen, value, relaxed);) {
  }
}

template <class T>
WARPLENS_HD T lowerTo(T& shared, T value) {
  const AtomicRef<T> atomic(shared);
  T before = atomic.load(relaxed);
  while (before > value && !atomic.compare_exchange_weak(before, value, relaxed)) {
  }
  return before;
}

/// Gives what it was before. For a value that is expected to fall, which a GPU does without reading first.
template <class T>
WARPLENS_HD T lowerAndTell(T& shared, T value) {
#ifdef __CUDACC__
  return AtomicRef<T>(shared).fetch_min(value, relaxed);
#else
  return lowerTo(shared, value);
#endif
}

WARPLENS_HD inline Index addTo(Index& shared, Index amount) {
  return AtomicRef<Index>(shared).fetch_add(amount, relaxed);
}

}  // namespace warplens
