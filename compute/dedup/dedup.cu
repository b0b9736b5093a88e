#include "compute/backend/loops.cuh"
#include "compute/dedup/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(pairs::Recode);
WARPLENS_GPU_REDUCE(pairs::CodePairs);
WARPLENS_GPU_REDUCE(Usual<pairs::CodePairs>);
WARPLENS_GPU_REDUCE(Wide<pairs::CodePairs>);
WARPLENS_GPU_FOR_EACH(pairs::PackWideKeys);
WARPLENS_GPU_FOR_EACH(pairs::MarkNewKeys);
WARPLENS_GPU_FOR_EACH(pairs::MarkNewWidePairs);
WARPLENS_GPU_FOR_EACH(pairs::FindEnds);
WARPLENS_GPU_FOR_EACH(pairs::CountStarts);
WARPLENS_GPU_FOR_EACH(pairs::CollectRows);
WARPLENS_GPU_FOR_EACH(pairs::CollectIds);
WARPLENS_GPU_FOR_EACH(Usual<pairs::CollectIds>);
WARPLENS_GPU_FOR_EACH(Wide<pairs::CollectIds>);
WARPLENS_GPU_FOR_EACH(pairs::MarkUnequal);
WARPLENS_GPU_FOR_EACH(pairs::MarkPresent);
WARPLENS_GPU_FOR_EACH(pairs::ClearKept);

}  // namespace warplens::cuda
