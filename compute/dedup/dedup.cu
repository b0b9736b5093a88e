#include "compute/backend/loops.cuh"
#include "compute/dedup/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(pairs::CountSpecialRows);
WARPLENS_GPU_FOR_EACH(pairs::Recode);
WARPLENS_GPU_FOR_EACH(pairs::PackKeys);
WARPLENS_GPU_FOR_EACH(pairs::MarkFirstOfPair);
WARPLENS_GPU_FOR_EACH(pairs::CollectKept);
WARPLENS_GPU_FOR_EACH(pairs::MarkUnequal);
WARPLENS_GPU_FOR_EACH(pairs::MarkPresent);
WARPLENS_GPU_FOR_EACH(pairs::ClearKept);

}  // namespace warplens::cuda
