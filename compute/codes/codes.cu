#include "compute/backend/loops.cuh"
#include "compute/codes/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(coding::FindFirstRows);
WARPLENS_GPU_FOR_EACH(coding::MarkUsedKeys);
WARPLENS_GPU_FOR_EACH(coding::CodeByKey);
WARPLENS_GPU_FOR_EACH(coding::MarkRunEnds);
WARPLENS_GPU_FOR_EACH(coding::CodeByOrder);
WARPLENS_GPU_FOR_EACH(coding::PairCodes);
WARPLENS_GPU_FOR_EACH(coding::Decode);

}  // namespace warplens::cuda
