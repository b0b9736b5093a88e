#include "compute/backend/loops.cuh"
#include "compute/summary/weighted_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(summary::FindLowestBit);
WARPLENS_GPU_TALLY(summary::WeighDigits);
WARPLENS_GPU_REDUCE(summary::SumWeighted);

}  // namespace warplens::cuda
