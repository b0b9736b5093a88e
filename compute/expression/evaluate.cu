#include "compute/backend/loops.cuh"
#include "compute/expression/brush_rules.hpp"
#include "compute/expression/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(expression::EvaluateLanes<expression::gpuLanes>);
WARPLENS_GPU_REDUCE(expression::EvaluateIntegers);
WARPLENS_GPU_FOR_EACH(expression::SelectBox);
WARPLENS_GPU_FOR_EACH(expression::SelectLasso);
WARPLENS_GPU_FOR_EACH(Usual<expression::SelectLasso>);
WARPLENS_GPU_FOR_EACH(expression::StoreAsIntegers);

}  // namespace warplens::cuda
