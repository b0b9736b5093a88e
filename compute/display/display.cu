#include "compute/backend/loops.cuh"
#include "compute/display/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(display::CountIntoLayers);
WARPLENS_GPU_FOR_EACH(display::FlattenLayers);
WARPLENS_GPU_FOR_EACH(display::SampleSlice);

}  // namespace warplens::cuda
