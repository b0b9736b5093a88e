#pragma once

#include <string_view>
#include <type_traits>

#include "base/portable.hpp"

namespace warplens {

enum class ScalarType : std::uint8_t {
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float32,
  float64
};

/// Expands `MACRO(T)` for each stored type, for explicit instantiations.
#define WARPLENS_FOR_EACH_SCALAR(MACRO) \
  MACRO(std::int8_t)                    \
  MACRO(std::int16_t)                   \
  MACRO(std::int32_t)                   \
  MACRO(std::int64_t)                   \
  MACRO(std::uint8_t)                   \
  MACRO(std::uint16_t) MACRO(std::uint32_t) MACRO(std::uint64_t) MACRO(float) MACRO(double)

/// Calls `visitor` with a zero of the C++ type that `type` names.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class Visitor>
WARPLENS_HD auto visitScalar(ScalarType type, const Visitor& visitor) {
  // The commonest type of large data skips the jump table.
  if (type == ScalarType::float32) return visitor(float{});
  switch (type) {
    case ScalarType::int8: return visitor(std::int8_t{});
    case ScalarType::int16: return visitor(std::int16_t{});
    case ScalarType::int32: return visitor(std::int32_t{});
    case ScalarType::int64: return visitor(std::int64_t{});
    case ScalarType::uint8: return visitor(std::uint8_t{});
    case ScalarType::uint16: return visitor(std::uint16_t{});
    case ScalarType::uint32: return visitor(std::uint32_t{});
    case ScalarType::uint64: return visitor(std::uint64_t{});
    default: return visitor(double{});
  }
}

template <class T>
constexpr ScalarType scalarTypeOf() {
  static_assert(std::is_arithmetic_v<T>);
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? ScalarType::float32 : ScalarType::float64;
  } else {
    constexpr auto narrowest = std::is_signed_v<T> ? ScalarType::int8 : ScalarType::uint8;
    return static_cast<ScalarType>(static_cast<int>(narrowest) + std::countr_zero(sizeof(T)));
  }
}

WARPLENS_HD inline Index sizeOf(ScalarType type) {
  return visitScalar(type, [](auto zero) { return Index{sizeof(zero)}; });
}

WARPLENS_HD constexpr bool isFloat(ScalarType type) {
  return type == ScalarType::float32 || type == ScalarType::float64;
}

constexpr std::string_view nameOf(ScalarType type) {
  constexpr std::string_view names[] = {"int8",   "int16",  "int32",  "int64",   "uint8",
                                        "uint16", "uint32", "uint64", "float32", "float64"};
  return names[static_cast<int>(type)];
}

}  // namespace warplens
