#include "compute/backend/loops.cuh"
#include "compute/rows/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(rows::GatherValues<rows::Choice>);
WARPLENS_GPU_FOR_EACH(rows::GatherValues<rows::NarrowChoice>);
WARPLENS_GPU_FOR_EACH(rows::GatherValidBits<rows::Choice>);
WARPLENS_GPU_FOR_EACH(rows::GatherValidBits<rows::NarrowChoice>);
WARPLENS_GPU_FOR_EACH(rows::ScatterValues);
WARPLENS_GPU_FOR_EACH(rows::PackPresence);
WARPLENS_GPU_FOR_EACH(rows::MarkBetween);
WARPLENS_GPU_FOR_EACH(rows::KeyByValue);
WARPLENS_GPU_FOR_EACH(rows::KeyByAbsence);
WARPLENS_GPU_FOR_EACH(rows::Widen);

}  // namespace warplens::cuda
