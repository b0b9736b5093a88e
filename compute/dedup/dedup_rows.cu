#include "compute/backend/loops.cuh"
#include "compute/dedup/row_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(pairs::OrderEachPair);

}  // namespace warplens::cuda
