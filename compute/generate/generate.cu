#include "compute/backend/loops.cuh"
#include "compute/generate/sample_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(generating::Uniform);
WARPLENS_GPU_FOR_EACH(generating::Below<std::int32_t>);
WARPLENS_GPU_FOR_EACH(generating::Below<std::uint8_t>);
WARPLENS_GPU_FOR_EACH(generating::Mixture);
WARPLENS_GPU_FOR_EACH(generating::Porous);
WARPLENS_GPU_FOR_EACH(generating::DrawTube);
WARPLENS_GPU_FOR_EACH(generating::CutCylinder);
WARPLENS_GPU_FOR_EACH(generating::AddNoise);
WARPLENS_GPU_FOR_EACH(generating::Trip);
WARPLENS_GPU_FOR_EACH(generating::Customer);

}  // namespace warplens::cuda
