#include "compute/backend/counting.cuh"
#include "compute/histogram/binning.hpp"

namespace warplens::cuda {

WARPLENS_GPU_COUNT(PlaceInSlots);
WARPLENS_GPU_COUNT(Usual<PlaceInSlots>);

}  // namespace warplens::cuda
