// The hot loop of k-means, tuned for each back end. Both run a Step and give its sums.
#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/kmeans/rules.hpp"

namespace warplens {
namespace cpu {

std::vector<Index> relabel(const Executor& executor, const clustering::Step& step);

}  // namespace cpu
namespace cuda {

std::vector<Index> relabel(const Executor& executor, const clustering::Step& step);

}  // namespace cuda
}  // namespace warplens
