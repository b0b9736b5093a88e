#include "compute/backend/loops.cuh"
#include "compute/expression/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(expression::EvaluateBatch<expression::gpuLanes>);
WARPLENS_GPU_REDUCE(expression::CountFlags);
WARPLENS_GPU_FOR_EACH(expression::StoreAsIntegers);

}  // namespace warplens::cuda
