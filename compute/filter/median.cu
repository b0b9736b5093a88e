#include "compute/backend/loops.cuh"
#include "compute/filter/median_rules.hpp"

namespace warplens::cuda {

template <class Key>
using Median3 = filtering::MedianOfPair<Key, 1>;
template <class Key>
using Median5 = filtering::MedianOfPair<Key, 2>;

WARPLENS_GPU_FOR_EACH(Median3<std::uint32_t>);
WARPLENS_GPU_FOR_EACH(Median3<std::uint64_t>);
WARPLENS_GPU_FOR_EACH(Median5<std::uint32_t>);
WARPLENS_GPU_FOR_EACH(Median5<std::uint64_t>);

}  // namespace warplens::cuda
