#include "compute/backend/loops.cuh"
#include "compute/rows/across_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(rows::Count);
WARPLENS_GPU_FOR_EACH(rows::Shift);
WARPLENS_GPU_FOR_EACH(rows::CopyWords);
WARPLENS_GPU_FOR_EACH(rows::Invert);
WARPLENS_GPU_FOR_EACH(rows::FindEquals);
WARPLENS_GPU_FOR_EACH(rows::FindHolders);
WARPLENS_GPU_FOR_EACH(rows::MarkLastRequests);
WARPLENS_GPU_FOR_EACH(rows::MergeRequests);

}  // namespace warplens::cuda
