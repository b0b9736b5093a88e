// The hot loop of k-means, tuned for each back end. Both give the very same labels and sums.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/kmeans/step_rules.hpp"

namespace warplens {
namespace cpu {

void relabel(const Executor& executor, const clustering::Step& step);

}  // namespace cpu
namespace cuda {

void relabel(const Executor& executor, const clustering::Step& step);

/// How the tensor cores get a coordinate: as one float16, or as two, which takes three times the products.
enum class Scoring : std::uint8_t { rounded, split };

/// Labels what rows the tensor cores can decide, and gives how many they cannot. Those keep their labels, and
/// are listed in `undecided` as far as there is room.
Index relabelByShortlist(const Executor& executor, const clustering::Step& step, Scoring scoring,
                         const Buffer<Index>& undecided);

void relabelListed(const Executor& executor, const clustering::Step& step, const Index* rows, Index count);

}  // namespace cuda
}  // namespace warplens
