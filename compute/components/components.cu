#include "compute/backend/loops.cuh"
#include "compute/components/label_rules.hpp"
#include "compute/components/measure_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(measuring::FindLabelRuns);
WARPLENS_GPU_FOR_EACH(measuring::ReadNumbers);
WARPLENS_GPU_FOR_EACH(measuring::FlagDistinct);
WARPLENS_GPU_FOR_EACH(measuring::TakeNumbers);
WARPLENS_GPU_FOR_EACH(measuring::RankRuns);
WARPLENS_GPU_FOR_EACH(measuring::CutRuns);
WARPLENS_GPU_FOR_EACH(measuring::RelabelRuns);
WARPLENS_GPU_FOR_EACH(measuring::KeepNumbers);
WARPLENS_GPU_FOR_EACH(measuring::Gather<measuring::Sizes>);
WARPLENS_GPU_REDUCE(measuring::FindLargest);
WARPLENS_GPU_FOR_EACH(measuring::KeepBySize);
WARPLENS_GPU_FOR_EACH(measuring::KeepSelected);
WARPLENS_GPU_FOR_EACH(measuring::PaintLabels);
WARPLENS_GPU_REDUCE(measuring::FindNearestVoxel);
WARPLENS_GPU_FOR_EACH(measuring::StartTotals);
WARPLENS_GPU_FOR_EACH(measuring::Gather<measuring::Extremes>);
WARPLENS_GPU_FOR_EACH(measuring::Gather<measuring::ValueSums>);
WARPLENS_GPU_FOR_EACH(measuring::WriteRows);

}  // namespace warplens::cuda
