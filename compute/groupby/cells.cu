#include "compute/groupby/cells.cuh"
#include "compute/groupby/rank_rules.hpp"
#include "compute/groupby/sum_rules.hpp"

namespace warplens::groupby {

template void addDigitsOnGpu(const Executor&, Index, const AddTerms<FloatTerms>&, const Buffer<Index>&);
template void addDigitsOnGpu(const Executor&, Index, const AddTerms<IntegerTerms>&, const Buffer<Index>&);
template void addDigitsOnGpu(const Executor&, Index, const AddTerms<SquareTerms>&, const Buffer<Index>&);
template void keepLeastOnGpu(const Executor&, Index, const LowerToExtremes&, const Buffer<std::uint64_t>&);

}  // namespace warplens::groupby

namespace warplens::cuda {

WARPLENS_GPU_FOR_EACH(groupby::JoinDigits);
WARPLENS_GPU_FOR_EACH(groupby::FindMeans);
WARPLENS_GPU_FOR_EACH(groupby::RoundTotals);
WARPLENS_GPU_REDUCE(groupby::NarrowTotals);
WARPLENS_GPU_FOR_EACH(groupby::MeanTicks);

}  // namespace warplens::cuda
