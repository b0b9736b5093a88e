#include "compute/backend/counting.cuh"
#include "compute/backend/loops.cuh"
#include "compute/relate/compare_rules.hpp"
#include "compute/relate/pair_rules.hpp"
#include "compute/relate/value_range_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(relating::SumPair);
WARPLENS_GPU_REDUCE(relating::BoundPair);
WARPLENS_GPU_COUNT(relating::PlaceRanked);
WARPLENS_GPU_FOR_EACH(relating::CentreRanks);
WARPLENS_GPU_FOR_EACH(relating::WriteRanks);
WARPLENS_GPU_FOR_EACH(relating::CountBelowSplitters);
WARPLENS_GPU_FOR_EACH(relating::AddToPlaces);
WARPLENS_GPU_FOR_EACH(relating::ClassifyNumbers);
WARPLENS_GPU_FOR_EACH(relating::ClassifyText);
WARPLENS_GPU_COUNT(relating::PlaceInClasses);
WARPLENS_GPU_REDUCE(relating::SumPowers);

}  // namespace warplens::cuda
