#include "compute/backend/loops.cuh"
#include "compute/umap/graph_rules.hpp"
#include "compute/umap/layout_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(umap::WeighNeighbors);
WARPLENS_GPU_FOR_EACH(umap::KeyOneWayLink);
WARPLENS_GPU_FOR_EACH(umap::FindFirstLink);
WARPLENS_GPU_FOR_EACH(umap::UniteLinks);
WARPLENS_GPU_FOR_EACH(umap::ProjectPoint);
WARPLENS_GPU_FOR_EACH(umap::JitterPoint);
WARPLENS_GPU_FOR_EACH(From<umap::MovePoint>);
WARPLENS_GPU_FOR_EACH(umap::PlaceRow);

}  // namespace warplens::cuda
