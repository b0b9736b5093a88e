#include "compute/backend/counting.cuh"
#include "compute/backend/loops.cuh"
#include "compute/backend/summing.hpp"
#include "compute/summary/fingerprint_rules.hpp"
#include "compute/summary/quantile_rules.hpp"
#include "compute/summary/rules.hpp"

namespace warplens::cuda {

WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::int8_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::uint8_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::int16_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::uint16_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::int32_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::uint32_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::int64_t>);
WARPLENS_GPU_REDUCE(summary::SummarizeIntegers<std::uint64_t>);
WARPLENS_GPU_REDUCE(Summing<summary::SummarizeFloats<float>>);
WARPLENS_GPU_REDUCE(Summing<summary::SummarizeFloats<double>>);
WARPLENS_GPU_REDUCE(Summing<summary::Moments>);
WARPLENS_GPU_COUNT(summary::PlaceByDigit);
WARPLENS_GPU_COUNT(Usual<summary::PlaceByDigit>);
WARPLENS_GPU_REDUCE(summary::HashValues);

}  // namespace warplens::cuda
