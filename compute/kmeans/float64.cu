#include "compute/backend/loops.cuh"
#include "compute/kmeans/float64_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(clustering::AssignNearest);
WARPLENS_GPU_REDUCE(clustering::DrawFarRows);
WARPLENS_GPU_REDUCE(clustering::ScoreCandidates);

}  // namespace warplens::cuda
