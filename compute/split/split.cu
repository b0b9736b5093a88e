#include "compute/backend/loops.cuh"
#include "compute/split/merge_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(splitting::ChooseSteps);
WARPLENS_GPU_FOR_EACH(splitting::NumberPeaks);
WARPLENS_GPU_FOR_EACH(splitting::Climb);
WARPLENS_GPU_FOR_EACH(splitting::BreakRuns);
WARPLENS_GPU_FOR_EACH(splitting::ListRuns);

WARPLENS_GPU_FOR_EACH(splitting::PlantBasins);
WARPLENS_GPU_FOR_EACH(splitting::FindRanges);
WARPLENS_GPU_FOR_EACH(splitting::FindSaddles);
WARPLENS_GPU_REDUCE(splitting::JoinRanges);

WARPLENS_GPU_FOR_EACH(splitting::OpenOutlets);
WARPLENS_GPU_FOR_EACH(splitting::FindFirstRuns);
WARPLENS_GPU_FOR_EACH(splitting::MarkFirstRuns);
WARPLENS_GPU_FOR_EACH(splitting::LabelBasins);
WARPLENS_GPU_FOR_EACH(splitting::LabelRuns);

}  // namespace warplens::cuda
