#include "compute/hdbscan/label_rules.hpp"
#include "compute/hdbscan/spanning_rules.hpp"
#include "compute/neighbors/search.cuh"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(hdbscan::TakeCoreDistance);
WARPLENS_GPU_FOR_EACH(hdbscan::PlantPoint);
WARPLENS_GPU_FOR_EACH(hdbscan::StartRound);
WARPLENS_GPU_FOR_EACH(From<hdbscan::SummarizeNode>);
WARPLENS_GPU_FOR_EACH(hdbscan::BoundByNextPoint);
WARPLENS_GPU_SEARCH(hdbscan::Round);
WARPLENS_GPU_FOR_EACH(hdbscan::ChooseEdge);
WARPLENS_GPU_FOR_EACH(hdbscan::JoinComponent);
WARPLENS_GPU_FOR_EACH(hdbscan::RankRow);
WARPLENS_GPU_FOR_EACH(hdbscan::LabelRow);
WARPLENS_GPU_REDUCE(hdbscan::FindRow<hdbscan::Rank>);
WARPLENS_GPU_REDUCE(hdbscan::FindRow<std::uint64_t>);

}  // namespace warplens::cuda
