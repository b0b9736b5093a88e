#include "compute/backend/loops.cuh"
#include "compute/rows/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(rows::GatherValues);
WARPLENS_GPU_FOR_EACH(rows::GatherValidBits);

}  // namespace warplens::cuda
