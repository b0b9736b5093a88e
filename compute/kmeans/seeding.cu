#include "compute/backend/loops.cuh"
#include "compute/kmeans/seeding_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(clustering::SampleRows);
WARPLENS_GPU_REDUCE(clustering::ApproachCenter);
WARPLENS_GPU_FOR_EACH(clustering::CopyRows);
WARPLENS_GPU_FOR_EACH(clustering::TryCandidates);
WARPLENS_GPU_FOR_EACH(clustering::SumWeights);
WARPLENS_GPU_FOR_EACH(clustering::DrawCandidates);

}  // namespace warplens::cuda
