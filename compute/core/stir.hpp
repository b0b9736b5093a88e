#pragma once

#include "base/portable.hpp"

namespace warplens {

/// This step of a hash is one to one in each argument, so a single changed word always shows.
WARPLENS_HD inline std::uint64_t stir(std::uint64_t state, std::uint64_t word) {
  const std::uint64_t product = (state ^ word) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 29);
}

}  // namespace warplens
