#include "compute/backend/loops.cuh"
#include "compute/rows/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(rows::GatherValues);
WARPLENS_GPU_FOR_EACH(rows::GatherValidBits);
WARPLENS_GPU_FOR_EACH(rows::ScatterValues);
WARPLENS_GPU_FOR_EACH(rows::PackPresence);
WARPLENS_GPU_FOR_EACH(rows::MarkBetween);
WARPLENS_GPU_FOR_EACH(rows::KeyByValue);
WARPLENS_GPU_FOR_EACH(rows::KeyByAbsence);
WARPLENS_GPU_FOR_EACH(rows::Widen);

}  // namespace warplens::cuda
