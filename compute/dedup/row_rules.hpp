#pragma once

#include "compute/dedup/pair_keys.hpp"
#include "compute/groupby/slots.hpp"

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

struct FindSlots {
  groupby::SlotView slots;
  const Index* rows;
  Index* found;

  WARPLENS_HD void operator()(Index i) const { found[i] = slots.at(rows[i]); }
};

}  // namespace warplens::pairs
