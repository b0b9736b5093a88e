#include "compute/backend/loops.cuh"
#include "compute/kmeans/review_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(clustering::ScoreSilhouette);
WARPLENS_GPU_TALLY(clustering::SumProducts);
WARPLENS_GPU_FOR_EACH(clustering::Project);

}  // namespace warplens::cuda
