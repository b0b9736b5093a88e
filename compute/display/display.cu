#include "compute/backend/counting.cuh"
#include "compute/backend/loops.cuh"
#include "compute/display/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_COUNT(display::PlaceInLayers);
WARPLENS_GPU_COUNT(Usual<display::PlaceInLayers>);
WARPLENS_GPU_COUNT(Wide<display::PlaceInLayers>);
WARPLENS_GPU_FOR_EACH(display::SumShades);
WARPLENS_GPU_FOR_EACH(display::FlattenLayers);
WARPLENS_GPU_FOR_EACH(display::AverageShades);
WARPLENS_GPU_REDUCE(display::TotalCounts);
WARPLENS_GPU_FOR_EACH(display::LevelCounts);
WARPLENS_GPU_FOR_EACH(display::MarkInView);
WARPLENS_GPU_FOR_EACH(display::MakeMarkers);
WARPLENS_GPU_REDUCE(display::FindNearest);
WARPLENS_GPU_TALLY(display::SumPositions);
WARPLENS_GPU_REDUCE(display::FindLeastPositive);

}  // namespace warplens::cuda
