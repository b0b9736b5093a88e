#include "compute/backend/loops.cuh"
#include "compute/components/feret_rules.hpp"
#include "compute/components/label_rules.hpp"
#include "compute/components/row_rules.hpp"
#include "compute/components/surface_area_rules.hpp"

namespace warplens::cuda {

#define WARPLENS_GPU_TO_ROWS(T)                                \
  WARPLENS_GPU_FOR_EACH(measuring::StartValues<measuring::T>); \
  WARPLENS_GPU_FOR_EACH(measuring::MergeParts<measuring::T>)
WARPLENS_GPU_TO_ROWS(Sum);
WARPLENS_GPU_TO_ROWS(Greatest<Index>);
WARPLENS_GPU_TO_ROWS(Greatest<std::uint32_t>);
WARPLENS_GPU_TO_ROWS(Anchor);
WARPLENS_GPU_TO_ROWS(Extent);
WARPLENS_GPU_TO_ROWS(Values);
WARPLENS_GPU_TO_ROWS(Distances);
WARPLENS_GPU_TO_ROWS(Products);
WARPLENS_GPU_FOR_EACH(measuring::CopyToParts<std::uint8_t>);
WARPLENS_GPU_FOR_EACH(measuring::CopyToParts<Index>);
WARPLENS_GPU_FOR_EACH(measuring::CopyToParts<measuring::Anchor>);
WARPLENS_GPU_FOR_EACH(measuring::CopyToParts<measuring::Values>);
WARPLENS_GPU_FOR_EACH(measuring::MarkLabels);
WARPLENS_GPU_FOR_EACH(measuring::NumberParts);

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
WARPLENS_GPU_FOR_EACH(measuring::ForgetCutSquares);
WARPLENS_GPU_FOR_EACH(measuring::MarkLeadingCorners);
WARPLENS_GPU_FOR_EACH(measuring::MarkOutermostCorners);
WARPLENS_GPU_FOR_EACH(measuring::DescribeCorners);
WARPLENS_GPU_FOR_EACH(measuring::RootSquares);

}  // namespace warplens::cuda
