#include "compute/backend/counting.cuh"
#include "compute/groups/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_COUNT(grouping::PlaceByCode);
WARPLENS_GPU_COUNT(grouping::PlaceInGroupBins);
WARPLENS_GPU_COUNT(Usual<grouping::PlaceInGroupBins>);
WARPLENS_GPU_COUNT(Wide<grouping::PlaceInGroupBins>);

}  // namespace warplens::cuda
