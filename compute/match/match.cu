#include "compute/backend/loops.cuh"
#include "compute/match/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(matching::PackColumns);
WARPLENS_GPU_REDUCE(matching::PackTexts);
WARPLENS_GPU_REDUCE(matching::FindPresent);
WARPLENS_GPU_TALLY(matching::Score);

}  // namespace warplens::cuda
