#include "compute/backend/loops.cuh"
#include "compute/backend/summing.hpp"
#include "compute/phases/rules.hpp"

namespace warplens::cuda {

// Merging a block's totals would take so many registers that too few loads were under way.
template <class Real>
inline constexpr int leastBlocks<Summing<phasing::SumPhases<Real>>> = 2;

WARPLENS_GPU_REDUCE(Summing<phasing::SumPhases<float>>);
WARPLENS_GPU_REDUCE(Summing<phasing::SumPhases<double>>);
WARPLENS_GPU_REDUCE(Summing<phasing::SumSquares>);
WARPLENS_GPU_FOR_EACH(phasing::PaintPhases);

}  // namespace warplens::cuda
