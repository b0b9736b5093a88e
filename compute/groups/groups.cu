#include "compute/backend/loops.cuh"
#include "compute/groups/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_TALLY(grouping::CountCodes);
WARPLENS_GPU_TALLY(grouping::CountBinsByGroup);

}  // namespace warplens::cuda
