#include "compute/backend/loops.cuh"
#include "compute/hysteresis/connect_rules.hpp"
#include "compute/hysteresis/threshold_rules.hpp"

namespace warplens::cuda {

#define WARPLENS_GPU_THRESHOLD(T) WARPLENS_GPU_FOR_EACH(segmenting::ThresholdVoxels<T>);
WARPLENS_FOR_EACH_SCALAR(WARPLENS_GPU_THRESHOLD)

#define WARPLENS_GPU_CONNECT(Node)                         \
  WARPLENS_GPU_FOR_EACH(segmenting::PlantRuns<Node>);      \
  WARPLENS_GPU_FOR_EACH(segmenting::MarkStrongRuns<Node>); \
  WARPLENS_GPU_FOR_EACH(segmenting::JoinRuns<Node>);       \
  WARPLENS_GPU_FOR_EACH(segmenting::KeepStrongRuns<Node>)
WARPLENS_GPU_CONNECT(std::uint32_t);
WARPLENS_GPU_CONNECT(std::uint64_t);

WARPLENS_GPU_FOR_EACH(segmenting::FindStarts);
WARPLENS_GPU_REDUCE(segmenting::CountClasses);
WARPLENS_GPU_FOR_EACH(segmenting::PaintMask);

}  // namespace warplens::cuda
