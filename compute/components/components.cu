#include "compute/backend/loops.cuh"
#include "compute/components/feret_rules.hpp"
#include "compute/components/label_rules.hpp"
#include "compute/components/row_rules.hpp"
#include "compute/components/surface_area_rules.hpp"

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
WARPLENS_GPU_FOR_EACH(measuring::Gather<measuring::Moments>);
WARPLENS_GPU_FOR_EACH(measuring::TouchOutline);
WARPLENS_GPU_FOR_EACH(measuring::WriteRows);
WARPLENS_GPU_FOR_EACH(measuring::Gather<measuring::Exits>);
WARPLENS_GPU_FOR_EACH(measuring::ScaleExits);
WARPLENS_GPU_FOR_EACH(measuring::FindCorners);
WARPLENS_GPU_FOR_EACH(measuring::ListCorners);
WARPLENS_GPU_FOR_EACH(measuring::FindFirstCorners);
WARPLENS_GPU_FOR_EACH(measuring::PlaceCorners);
WARPLENS_GPU_FOR_EACH(measuring::PairFewCorners);
WARPLENS_GPU_FOR_EACH(measuring::FindOutermost);
WARPLENS_GPU_FOR_EACH(measuring::PairOutermost);
WARPLENS_GPU_FOR_EACH(measuring::RootSquares);

}  // namespace warplens::cuda
