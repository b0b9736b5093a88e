#include "compute/backend/loops.cuh"
#include "compute/histogram/weighted_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_TALLY(WeighGroupBins);

}  // namespace warplens::cuda
