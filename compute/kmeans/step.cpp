#include "compute/kmeans/step.hpp"

#include <array>

#include "compute/backend/cpu.hpp"

namespace warplens::cpu {
namespace {

using clustering::Label;

/// The distances of this many rows stay in vector registers while the columns go by.
constexpr Index batch = clustering::PointsView::rowAlignment;

WARPLENS_VECTORIZED void relabelBatch(clustering::Step step, Index first, Sums sums) {
  std::array<float, batch> least{};
  std::array<Label, batch> nearest{};
  least.fill(floatInfinity);
  nearest.fill(clustering::noLabel);

  for (Label center = 0; center < step.centers.k; ++center) {
    std::array<float, batch> distances{};
    for (int column = 0; column < step.points.columns; ++column) {
      const float* coordinates = &step.points.at(first, column);
      const float ofCenter = step.centers.data[Index{column} * step.centers.stride + center];
      for (Index i = 0; i < batch; ++i)
        distances[i] = clustering::addSquare(distances[i], coordinates[i], ofCenter);
    }
    for (Index i = 0; i < batch; ++i) {
      const bool nearer = distances[i] < least[i];
      nearest[i] = nearer ? center : nearest[i];
      least[i] = nearer ? distances[i] : least[i];
    }
  }

  for (Index i = 0; i < batch; ++i) {
    Label& label = step.labels[first + i];
    if (label == nearest[i]) continue;
    step.tallyMove(first + i, label, nearest[i], sums);
    sums.add(step.movedSlot(), 1);
    label = nearest[i];
  }
}

}  // namespace

std::vector<Index> relabel(const Executor& executor, const clustering::Step& step) {
  return tallyChunks(executor, step.points.stride, step.slots(), [&](Index begin, Index end, Sums sums) {
    // With many centres and columns, one chunk is long.
    for (Index first = begin; first < end && !executor.stopRequested(); first += batch) {
      relabelBatch(step, first, sums);
    }
  });
}

}  // namespace warplens::cpu
