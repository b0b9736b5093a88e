#include "compute/neighbors/distinct_rules.hpp"
#include "compute/neighbors/nearest_rules.hpp"
#include "compute/neighbors/search.cuh"
#include "compute/neighbors/sketch_rules.hpp"
#include "compute/neighbors/tree_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(neighbors::HashRow);
WARPLENS_GPU_FOR_EACH(neighbors::MarkFirsts);
WARPLENS_GPU_FOR_EACH(neighbors::LinkToFirst);
WARPLENS_GPU_FOR_EACH(neighbors::MeasureSpread);
WARPLENS_GPU_FOR_EACH(neighbors::ChooseCut);
WARPLENS_GPU_FOR_EACH(neighbors::KeyAlongCut);
WARPLENS_GPU_FOR_EACH(neighbors::PlacePoint);
WARPLENS_GPU_FOR_EACH(neighbors::PlaceRepeat);
WARPLENS_GPU_FOR_EACH(From<neighbors::BoundNode>);
WARPLENS_GPU_FOR_EACH(neighbors::CopySample);
WARPLENS_GPU_FOR_EACH(neighbors::RoundPoint);
WARPLENS_GPU_FOR_EACH(neighbors::ClearNeighbor);
WARPLENS_GPU_SEARCH(neighbors::NearestSearch);
WARPLENS_GPU_FOR_EACH(neighbors::SortHeap);

}  // namespace warplens::cuda
