#include "compute/backend/loops.cuh"
#include "compute/filter/blur_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(filtering::Blur<float>);
WARPLENS_GPU_FOR_EACH(Usual<filtering::Blur<float>>);
WARPLENS_GPU_FOR_EACH(filtering::Blur<double>);
WARPLENS_GPU_FOR_EACH(Usual<filtering::Blur<double>>);

}  // namespace warplens::cuda
