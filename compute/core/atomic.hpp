// Relaxed atomic access to plain memory, from either back end.
#pragma once

#include "compute/core/portable.hpp"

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

}  // namespace warplens
