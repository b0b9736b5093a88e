// Relabelling by differences, and the choice between that and the shortlist.
#include "compute/kmeans/quads.cuh"

namespace warplens::cuda {
namespace {

using clustering::CentersView;

template <int Rows>
struct Nearest {
  float distances[Rows];
  Packet<Label, Rows> labels;

  __device__ Nearest() {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      distances[row] = floatInfinity;
      labels[row] = noLabel;
    }
  }

  /// Tries the `Tile` centres from `firstCenter` on. Their distances build up in registers, so each load
  /// feeds many multiply-adds. `coordinatesOf(column)` gives those of the rows.
  template <int Tile, class Read>
  __device__ void approach(const CentersView& centers, Label firstCenter, int columns,
                           const Read& coordinatesOf) {
    float found[Tile][Rows] = {};
    const float* const tile = &centers.at(firstCenter, 0);
#pragma unroll 4
    for (int column = 0; column < columns; ++column) {
      const auto coordinates = coordinatesOf(column);
      const auto ofTile =
          *reinterpret_cast<const Packet<float, Tile>*>(tile + Index{column} * CentersView::tile);
#pragma unroll
      for (int i = 0; i < Tile * Rows; ++i) {
        float& distance = found[i / Rows][i % Rows];
        distance = clustering::addSquare(distance, coordinates[i % Rows], ofTile[i / Rows]);
      }
    }
#pragma unroll
    for (int i = 0; i < Tile * Rows; ++i) {
      if (const float distance = found[i / Rows][i % Rows]; distance < distances[i % Rows]) {
        distances[i % Rows] = distance;
        labels[i % Rows] = firstCenter + i / Rows;
      }
    }
  }
};

/// With a number of `Columns`, the coordinates are read once and stay in registers. With 0 there may be any
/// number.
template <int Columns, int Tile = 4>
__global__ __launch_bounds__(blockSize) void relabelAll(Totals totals, Step step) {
  const BlockSums sums(totals);
  const int columns = Columns > 0 ? Columns : step.points.columns;
  Index moved = 0;
  for (Index row = threadIndex() * quadSize; row < step.points.stride; row += threadCount() * quadSize) {
    QuadMoves moves(step, row);
    Quad<float> held[std::max(Columns, 1)];
#pragma unroll
    for (int column = 0; column < Columns; ++column) held[column] = quadAt(step.points.at(row, column));
    const auto coordinatesOf = [&](int column) {
      return Columns > 0 ? held[column] : quadAt(step.points.at(row, column));
    };

    Nearest<quadSize> nearest;
    for (Label center = 0; center < step.centers.k; center += Tile)
      nearest.approach<Tile>(step.centers, center, columns, coordinatesOf);
    moves.after = nearest.labels;
    moved += moves.commit(step, row, sums, true, [&](const auto& tally) {
      for (int column = 0; column < columns; ++column) tally(column, coordinatesOf(column));
    });
  }
  if (moved != 0) sums.add(step.movesSlot(), moved);
  sums.flush();
}

/// A warp shares out the centres for a few rows. Those are too few to give each thread rows of its own.
__global__ __launch_bounds__(blockSize) void relabelListed(Totals totals, Step step, const Index* list,
                                                           Index count) {
  const BlockSums sums(totals);
  const auto lane = static_cast<int>(threadIdx.x % lanesPerWarp);
  const int columns = step.points.columns;
  for (Index first = threadIndex() / lanesPerWarp * quadSize; first < count;
       first += threadCount() / lanesPerWarp * quadSize) {
    Index rows[quadSize];
#pragma unroll
    for (int i = 0; i < quadSize; ++i) rows[i] = list[std::min(first + i, count - 1)];
    const auto coordinatesOf = [&](int column) {
      const clustering::PointsView& points = step.points;
      return Quad<float>{points.at(rows[0], column), points.at(rows[1], column), points.at(rows[2], column),
                         points.at(rows[3], column)};
    };
    constexpr int tile = 8;
    Nearest<quadSize> nearest;
    for (Label center = lane * tile; center < step.centers.k; center += lanesPerWarp * tile)
      nearest.approach<tile>(step.centers, center, columns, coordinatesOf);

#pragma unroll
    for (int i = 0; i < quadSize; ++i) {
      if (first + i == count) break;
      // A distance is not negative, so its bits are in its order; the label breaks ties.
      std::uint64_t key = std::uint64_t{__float_as_uint(nearest.distances[i])} << 32 |
                          static_cast<unsigned>(nearest.labels[i]);
      for (int other = 1; other < lanesPerWarp; other *= 2)
        key = std::min(key, __shfl_xor_sync(allLanes, key, other));
      const auto after = static_cast<Label>(key);
      const Label before = step.labels[rows[i]];
      __syncwarp();
      if (after == before) continue;
      for (int column = lane; column < columns; column += lanesPerWarp)
        step.transfer(before, after, column, step.unitsOf(step.points.at(rows[i], column)), sums);
      if (lane != 0) continue;
      step.transfer(before, after, columns, 1, sums);
      sums.add(step.movesSlot(), 1);
      step.labels[rows[i]] = after;
    }
  }
  sums.flush();
}

void relabelByDifferences(const Executor& executor, const Step& step) {
  const std::array narrow{relabelAll<1>, relabelAll<2>, relabelAll<3>, relabelAll<4>};
  const int columns = step.points.columns;
  // The small tile wastes less on padding and leaves registers for more warps; the large one rereads less.
  const auto wide = step.centers.k > CentersView::tile / 2 ? relabelAll<0, CentersView::tile> : relabelAll<0>;
  launchSumming(executor.stream(), columns <= std::ssize(narrow) ? narrow[columns - 1] : wide,
                step.points.stride / quadSize, Totals(step.sums, step.slots()), step);
}

}  // namespace

void relabel(const Executor& executor, const Step& step) {
  if (step.points.columns < 8 || step.centers.k < 16) {
    relabelByDifferences(executor, step);
    return;
  }
  const auto list = executor.allocate<Index>(step.points.stride / 8, MemoryUse::scratch);
  const Index undecided = relabelByShortlist(executor, step, list);
  Step rest = step;
  rest.first = false;
  if (undecided > list.size()) {
    relabelByDifferences(executor, rest);
  } else if (undecided > 0) {
    launchSumming(executor.stream(), relabelListed, divideUp(undecided, quadSize) * lanesPerWarp,
                  Totals(step.sums, step.slots()), rest, list.data(), undecided);
  }
}

}  // namespace warplens::cuda
