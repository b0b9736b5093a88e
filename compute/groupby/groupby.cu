#include "compute/backend/counting.cuh"
#include "compute/backend/loops.cuh"
#include "compute/groupby/home_rules.hpp"
#include "compute/groupby/key_rules.hpp"
#include "compute/groupby/rank_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_COUNT(groupby::WantedSlots);
WARPLENS_GPU_FOR_EACH(groupby::CrossSlots);
WARPLENS_GPU_FOR_EACH(groupby::DecodeKeys);
WARPLENS_GPU_FOR_EACH(groupby::MarkCountsFrom);
WARPLENS_GPU_FOR_EACH(groupby::PackOccupied);
WARPLENS_GPU_FOR_EACH(groupby::ClearMissing);
WARPLENS_GPU_FOR_EACH(groupby::NumberOccupied);
WARPLENS_GPU_FOR_EACH(groupby::Renumber);
WARPLENS_GPU_FOR_EACH(groupby::CountUp);
WARPLENS_GPU_FOR_EACH(groupby::NumberRows);
WARPLENS_GPU_FOR_EACH(groupby::PackField);
WARPLENS_GPU_FOR_EACH(groupby::MarkChanges);
WARPLENS_GPU_FOR_EACH(groupby::SpreadIds);
WARPLENS_GPU_FOR_EACH(groupby::FindFirstRows);
WARPLENS_GPU_FOR_EACH(groupby::NormalizeKeys);
WARPLENS_GPU_FOR_EACH(groupby::PickExtremes);
WARPLENS_GPU_FOR_EACH(groupby::MarkWanted);
WARPLENS_GPU_FOR_EACH(groupby::KeyByGroup);
WARPLENS_GPU_FOR_EACH(groupby::FindNeighbors);
WARPLENS_GPU_FOR_EACH(groupby::Interpolate);
WARPLENS_GPU_FOR_EACH(groupby::CountNewValues);
WARPLENS_GPU_FOR_EACH(groupby::DivideGroups);
WARPLENS_GPU_FOR_EACH(groupby::AddArrivals);
WARPLENS_GPU_FOR_EACH(groupby::CountKeysBefore);

}  // namespace warplens::cuda
