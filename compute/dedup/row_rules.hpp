#pragma once

#include "compute/dedup/pair_keys.hpp"

namespace warplens::pairs {

struct OrderEachPair {
  IdView first;
  IdView second;
  std::uint64_t* lesser;
  std::uint64_t* greater;

  WARPLENS_HD void operator()(Index row) const {
    const std::uint64_t one = first[row].number;
    const std::uint64_t other = second[row].number;
    lesser[row] = one < other ? one : other;
    greater[row] = one < other ? other : one;
  }
};

}  // namespace warplens::pairs
