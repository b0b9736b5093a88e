#include "compute/backend/loops.cuh"
#include "compute/kmeans/step.hpp"

namespace warplens::cuda {
namespace {

using clustering::Label;
using clustering::Step;

constexpr int rowsPerThread = 4;
using Coordinates = Packet<float, rowsPerThread>;
using Labels = Packet<Label, rowsPerThread>;

/// The nearest centre of four rows. Their distances to `Tile` centres at a time build up in registers, so
/// each load feeds many multiply-adds whatever the number of columns. All lanes read the same centres: a
/// broadcast.
template <int Tile>
__device__ Labels findNearest(const Step& step, Index firstRow) {
  float least[rowsPerThread];
  Labels nearest;
#pragma unroll
  for (int row = 0; row < rowsPerThread; ++row) {
    least[row] = floatInfinity;
    nearest.values[row] = clustering::noLabel;
  }

  for (Label firstCenter = 0; firstCenter < step.centers.k; firstCenter += Tile) {
    float distances[Tile][rowsPerThread] = {};
    for (int column = 0; column < step.points.columns; ++column) {
      const auto coordinates = *reinterpret_cast<const Coordinates*>(&step.points.at(firstRow, column));
      const auto centers = *reinterpret_cast<const Packet<float, Tile>*>(
          step.centers.data + Index{column} * step.centers.stride + firstCenter);
#pragma unroll
      for (int center = 0; center < Tile; ++center) {
#pragma unroll
        for (int row = 0; row < rowsPerThread; ++row) {
          distances[center][row] =
              clustering::addSquare(distances[center][row], coordinates.values[row], centers.values[center]);
        }
      }
    }
#pragma unroll
    for (int center = 0; center < Tile; ++center) {
#pragma unroll
      for (int row = 0; row < rowsPerThread; ++row) {
        if (distances[center][row] < least[row]) {
          least[row] = distances[center][row];
          nearest.values[row] = firstCenter + center;
        }
      }
    }
  }
  return nearest;
}

template <int Tile>
__global__ __launch_bounds__(blockSize) void relabelKernel(Totals totals, Step step) {
  const BlockSums sums(totals);
  Index moved = 0;
  for (Index group = threadIndex(); group < step.points.stride / rowsPerThread; group += threadCount()) {
    Labels& labels = reinterpret_cast<Labels*>(step.labels)[group];
    const Labels before = labels;
    const Labels after = findNearest<Tile>(step, group * rowsPerThread);

    const Index movedEarlier = moved;
#pragma unroll
    for (int row = 0; row < rowsPerThread; ++row) {
      if (before.values[row] == after.values[row]) continue;
      step.tallyMove(group * rowsPerThread + row, before.values[row], after.values[row], sums);
      ++moved;
    }
    if (moved != movedEarlier) labels = after;
  }
  if (moved != 0) sums.add(step.movedSlot(), moved);
  sums.flush();
}

}  // namespace

std::vector<Index> relabel(const Executor& executor, const Step& step) {
  // The small tile wastes less on padding and leaves registers for more warps; the large one rereads less.
  constexpr int largeTile = clustering::CentersView::tile;
  const bool manyReads = step.centers.k > largeTile / 2 && step.points.columns > 4;
  return launchTally(executor, manyReads ? relabelKernel<largeTile> : relabelKernel<4>,
                     step.points.stride / rowsPerThread, step.slots(), step);
}

WARPLENS_GPU_FOR_EACH(clustering::MarkIncomplete);

WARPLENS_GPU_FOR_EACH(clustering::CenterColumn);
WARPLENS_GPU_FOR_EACH(clustering::SampleRows);
WARPLENS_GPU_REDUCE(clustering::ApproachCenter);
WARPLENS_GPU_TALLY(clustering::ScoreCandidates);
WARPLENS_GPU_FOR_EACH(clustering::CopyRow);
WARPLENS_GPU_REDUCE(clustering::FindStraggler);
WARPLENS_GPU_TALLY(clustering::MoveRow);
WARPLENS_GPU_TALLY(clustering::SumColumn);
WARPLENS_GPU_REDUCE(clustering::SumSquares);
WARPLENS_GPU_FOR_EACH(clustering::MarkLabeled);

}  // namespace warplens::cuda
