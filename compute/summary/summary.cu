#include "compute/backend/loops.cuh"
#include "compute/summary/fingerprint_rules.hpp"
#include "compute/summary/rules.hpp"

namespace warplens::cuda {

#define WARPLENS_GPU_SUMMARIZE(T) WARPLENS_GPU_REDUCE(summary::Summarize<T>);
WARPLENS_FOR_EACH_SCALAR(WARPLENS_GPU_SUMMARIZE)

WARPLENS_GPU_REDUCE(summary::Moments);
WARPLENS_GPU_TALLY(summary::CountDigits);
WARPLENS_GPU_REDUCE(summary::HashValues);

}  // namespace warplens::cuda
