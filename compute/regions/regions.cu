#include "compute/backend/loops.cuh"
#include "compute/regions/draw_rules.hpp"
#include "compute/regions/object_rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(regions::FindNonZero);
WARPLENS_GPU_FOR_EACH(regions::CountInWords);
WARPLENS_GPU_FOR_EACH(regions::CopyWithin);
WARPLENS_GPU_FOR_EACH(regions::PadOutside);
WARPLENS_GPU_FOR_EACH(regions::ReframeBits);
WARPLENS_GPU_FOR_EACH(regions::SampleLine);
WARPLENS_GPU_FOR_EACH(regions::DrawRows<regions::Ball>);
WARPLENS_GPU_FOR_EACH(regions::DrawRows<regions::Capsule>);
WARPLENS_GPU_FOR_EACH(regions::DrawRows<regions::Prism>);
WARPLENS_GPU_FOR_EACH(regions::DrawRows<regions::Blend>);
WARPLENS_GPU_FOR_EACH(regions::LowerToSignedDistance);
WARPLENS_GPU_FOR_EACH(regions::FlagObjectsAt);
WARPLENS_GPU_FOR_EACH(regions::FlagObjectsIn);
WARPLENS_GPU_FOR_EACH(regions::FindLongestRuns);

}  // namespace warplens::cuda
