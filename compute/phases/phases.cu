#include "compute/backend/loops.cuh"
#include "compute/phases/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(phasing::SumPhases);
WARPLENS_GPU_REDUCE(phasing::SumSquares);
WARPLENS_GPU_FOR_EACH(phasing::PaintPhases);

}  // namespace warplens::cuda
