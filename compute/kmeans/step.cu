// Relabelling by differences, and the choice between that and the shortlist.
#include "compute/kmeans/quads.cuh"

namespace warplens::cuda {
namespace {

using clustering::CentersView;

/// Centres are tried in pairs, which takes fewer instructions than to keep the label up to date for each.
/// A distance is not negative, so its bits are in its order, and those of a NaN are above all.
template <int Rows>
struct Nearest {
  unsigned distances[Rows];
  /// The first centre of the pair that has the least distance, and its own.
  Label pairs[Rows];
  unsigned ofFirst[Rows];

  __device__ Nearest() {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      distances[row] = ofFirst[row] = __float_as_uint(floatInfinity);
      pairs[row] = noLabel;
    }
  }

  [[nodiscard]] __device__ Label label(int row) const {
    return pairs[row] + (ofFirst[row] == distances[row] ? 0 : 1);
  }

  /// Tries the `Tile` centres from `firstCenter` on, which is at `tile`. Their distances build up in
  /// registers, so each load feeds many multiply-adds. `coordinatesOf(column)` gives those of the rows.
  template <int Tile, class Read>
  __device__ void approach(const float* tile, Label firstCenter, int columns, const Read& coordinatesOf) {
    float found[Tile][Rows] = {};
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
    for (int i = 0; i < Tile / 2 * Rows; ++i) {
      const int center = i / Rows * 2;
      const int row = i % Rows;
      const unsigned first = __float_as_uint(found[center][row]);
      const unsigned least = __vimin3_u32(distances[row], first, __float_as_uint(found[center + 1][row]));
      if (least != std::exchange(distances[row], least)) {
        pairs[row] = firstCenter + center;
        ofFirst[row] = first;
      }
    }
  }
};

/// With a number of `Columns`, the coordinates are read once and stay in registers. With 0 there may be any
/// number.
template <int Columns, int Tile = 4>
__global__ __launch_bounds__(blockSize, Columns > 0 ? 4 : 2) void relabelAll(Totals totals, Step step) {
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
    const float* tile = step.centers.data;
    for (Label first = 0; first < step.centers.k;
         first += CentersView::tile, tile += columns * CentersView::tile) {
#pragma unroll
      for (int center = 0; center < CentersView::tile; center += Tile) {
        if (first + center < step.centers.k)
          nearest.approach<Tile>(tile + center, first + center, columns, coordinatesOf);
      }
    }
#pragma unroll
    for (int i = 0; i < quadSize; ++i) moves.after[i] = nearest.label(i);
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
      nearest.approach<tile>(&step.centers.at(center, 0), center, columns, coordinatesOf);

#pragma unroll
    for (int i = 0; i < quadSize; ++i) {
      if (first + i == count) break;
      // The label breaks ties.
      std::uint64_t key = std::uint64_t{nearest.distances[i]} << 32 | static_cast<unsigned>(nearest.label(i));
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
