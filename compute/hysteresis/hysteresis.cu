#include "compute/backend/loops.cuh"
#include "compute/hysteresis/threshold_rules.hpp"
#include "compute/hysteresis/vote_rules.hpp"

namespace warplens::cuda {

#define WARPLENS_GPU_THRESHOLD(T) WARPLENS_GPU_REDUCE(segmenting::ThresholdVoxels<T>);
WARPLENS_FOR_EACH_SCALAR(WARPLENS_GPU_THRESHOLD)

WARPLENS_GPU_REDUCE(segmenting::CountVotes);
WARPLENS_GPU_FOR_EACH(segmenting::ApplyVotes);
WARPLENS_GPU_FOR_EACH(segmenting::ListVerdicts);
WARPLENS_GPU_FOR_EACH(segmenting::WakeNeighbours);
WARPLENS_GPU_REDUCE(segmenting::FlipUnreached);
WARPLENS_GPU_FOR_EACH(segmenting::PaintMask);

}  // namespace warplens::cuda
