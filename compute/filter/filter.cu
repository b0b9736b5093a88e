#include "compute/backend/loops.cuh"
#include "compute/filter/background_rules.hpp"
#include "compute/filter/crop_rules.hpp"
#include "compute/filter/denoise_rules.hpp"
#include "compute/filter/flatten_rules.hpp"

namespace warplens::cuda {

template <int Axes>
using MeansOfOne = filtering::NonLocalMeans<Axes, 1>;

WARPLENS_GPU_FOR_EACH(filtering::CopyBox);
WARPLENS_GPU_FOR_EACH(filtering::ExtremeAlong<false>);
WARPLENS_GPU_FOR_EACH(filtering::ExtremeAlong<true>);
WARPLENS_GPU_FOR_EACH(filtering::SubtractBackground);
WARPLENS_GPU_FOR_EACH(filtering::SampleRoughness);
WARPLENS_GPU_FOR_EACH(filtering::FillSlab);
WARPLENS_GPU_FOR_EACH(MeansOfOne<2>);
WARPLENS_GPU_FOR_EACH(MeansOfOne<3>);
WARPLENS_GPU_FOR_EACH(filtering::TakeProbes);
WARPLENS_GPU_FOR_EACH(filtering::EvenOut);

}  // namespace warplens::cuda
