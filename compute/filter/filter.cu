#include "compute/backend/loops.cuh"
#include "compute/filter/background_rules.hpp"
#include "compute/filter/denoise_rules.hpp"
#include "compute/filter/flatten_rules.hpp"
#include "compute/filter/rules.hpp"

namespace warplens::cuda {

template <class Key>
using Median3 = filtering::Median<Key, 1>;
template <class Key>
using Median5 = filtering::Median<Key, 2>;
template <int Axes>
using MeansOfOne = filtering::NonLocalMeans<Axes, 1>;

WARPLENS_GPU_FOR_EACH(filtering::CopyBox);
WARPLENS_GPU_FOR_EACH(Median3<std::uint32_t>);
WARPLENS_GPU_FOR_EACH(Median3<std::uint64_t>);
WARPLENS_GPU_FOR_EACH(Median5<std::uint32_t>);
WARPLENS_GPU_FOR_EACH(Median5<std::uint64_t>);
WARPLENS_GPU_FOR_EACH(filtering::BlurAlong<float>);
WARPLENS_GPU_FOR_EACH(filtering::BlurAlong<double>);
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
