#include "compute/backend/loops.cuh"
#include "compute/backend/summing.hpp"
#include "compute/kmeans/rules.hpp"
#include "compute/kmeans/step_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(clustering::MarkIncomplete);
WARPLENS_GPU_FOR_EACH(clustering::CenterColumn);
WARPLENS_GPU_REDUCE(clustering::FindMeans);
WARPLENS_GPU_REDUCE(clustering::FindStraggler);
WARPLENS_GPU_FOR_EACH(clustering::MoveRow);
WARPLENS_GPU_TALLY(clustering::SumColumn);
WARPLENS_GPU_REDUCE(Summing<clustering::SumSquares>);
WARPLENS_GPU_FOR_EACH(clustering::MarkLabeled);
WARPLENS_GPU_FOR_EACH(clustering::Renumber);

}  // namespace warplens::cuda
