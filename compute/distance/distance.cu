#include "compute/backend/loops.cuh"
#include "compute/distance/distance_rules.hpp"
#include "compute/distance/morphology_rules.hpp"
#include "compute/distance/ridge_rules.hpp"
#include "compute/distance/thickness_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(distances::MeasureRows);
WARPLENS_GPU_FOR_EACH(distances::FindLandmarks);
WARPLENS_GPU_FOR_EACH(distances::MeasureLines);
WARPLENS_GPU_FOR_EACH(distances::ClearOutside);
WARPLENS_GPU_FOR_EACH(distances::TakeRoots);

WARPLENS_GPU_FOR_EACH(distances::AddChords);
WARPLENS_GPU_FOR_EACH(distances::KeepNear);
WARPLENS_GPU_FOR_EACH(distances::CopyBox);

WARPLENS_GPU_FOR_EACH(distances::EnterOffset);
WARPLENS_GPU_FOR_EACH(distances::KeepRidge);
WARPLENS_GPU_FOR_EACH(distances::JoinEighths);
WARPLENS_GPU_FOR_EACH(distances::FindAnchors);
WARPLENS_GPU_FOR_EACH(distances::FindLargestBalls);

}  // namespace warplens::cuda
