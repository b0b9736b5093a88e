#include "compute/backend/loops.cuh"
#include "compute/shrink/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(shrinking::ShrinkRow);
WARPLENS_GPU_FOR_EACH(shrinking::ShrinkShortRow<float>);
WARPLENS_GPU_FOR_EACH(shrinking::ShrinkShortRow<double>);
WARPLENS_GPU_FOR_EACH(shrinking::ShrinkColumn);

}  // namespace warplens::cuda
