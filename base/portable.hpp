// What a rule needs in order to compile for both the CPU and the GPU.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

#ifdef __CUDACC__
#define WARPLENS_HD __host__ __device__
#else
#define WARPLENS_HD
#endif

/// Before a loop over a small array, so that on the GPU the array stays in registers.
#ifdef __CUDA_ARCH__
#define WARPLENS_UNROLL _Pragma("unroll")
#else
#define WARPLENS_UNROLL
#endif

/// Before a long loop of loads, so that on the GPU several are under way at once.
#ifdef __CUDA_ARCH__
#define WARPLENS_OVERLAP_LOADS _Pragma("unroll 8")
#else
#define WARPLENS_OVERLAP_LOADS
#endif

namespace warplens {

/// A count of, or a position among, rows or voxels.
using Index = std::int64_t;

/// Holds any int64 and any uint64.
__extension__ using Int128 = __int128;

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr float floatInfinity = std::numeric_limits<float>::infinity();

WARPLENS_HD constexpr Index divideUp(Index count, Index step) {
  return (count + step - 1) / step;
}

WARPLENS_HD inline int countBits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return std::popcount(bits);
#endif
}

/// Position of the lowest set bit, which must exist.
WARPLENS_HD inline int lowestBit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

/// A sum of that many integers of this many bits fits an Index.
WARPLENS_HD inline int summandBits(Index summands) {
#ifdef __CUDA_ARCH__
  return __clzll(summands) - 2;
#else
  return std::countl_zero(static_cast<std::uint64_t>(summands)) - 2;
#endif
}

/// Of `size` ascending values, how many are not above `limit`. In device code, std::upper_bound compiles but
/// gives wrong answers.
template <class T>
WARPLENS_HD Index countAtMost(const T* ascending, Index size, T limit) {
  Index low = 0;
  for (Index high = size; low < high;) {
    const Index middle = (low + high) / 2;
    const bool counts = ascending[middle] <= limit;
    low = counts ? middle + 1 : low;
    high = counts ? high : middle;
  }
  return low;
}

/// Neighbouring values that move in loads and stores of up to 16 bytes. `Count` is a power of two.
template <class T, int Count>
struct alignas(sizeof(T) * Count < 16 ? sizeof(T) * Count : 16) Packet {
  T values[Count];

  WARPLENS_HD T& operator[](int i) { return values[i]; }
  WARPLENS_HD const T& operator[](int i) const { return values[i]; }
};

}  // namespace warplens
