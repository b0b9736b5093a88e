#include "compute/relate/products.hpp"

#include "compute/backend/cpu.hpp"
#include "compute/relate/tile.hpp"

namespace warplens::relating {
namespace {

using StepTerms = double[Tile::stepRows][Tile::side];
using TileSums = double[Tile::side][Tile::side];

/// The rows are put in the order in which the GPU takes them.
void readStep(const Factor* factors, int count, RowFilter rows, Index firstBatch, StepTerms& terms) {
  for (int factor = 0; factor < count; ++factor) {
    for (int batch = 0; batch < Tile::stepBatches; ++batch) {
      const Batch<double> found = factors[factor].termsOf(firstBatch + batch, rows);
      for (int row = 0; row < batchSize; ++row) terms[row * Tile::stepBatches + batch][factor] = found[row];
    }
  }
}

/// The sums of a pair of groups stay in vector registers for a whole step.
void multiplyGroups(const StepTerms& left, const StepTerms& right, int firstLeft, int firstRight,
                    TileSums& sums) {
  double held[Tile::groupSize][Tile::groupSize];
  for (int i = 0; i < Tile::groupSize; ++i)
    std::copy_n(&sums[firstLeft + i][firstRight], Tile::groupSize, held[i]);
  for (int row = 0; row < Tile::stepRows; ++row) {
#pragma GCC unroll 8
    for (int i = 0; i < Tile::groupSize; ++i) {
#pragma GCC unroll 1
      for (int j = 0; j < Tile::groupSize; ++j)
        held[i][j] = std::fma(left[row][firstLeft + i], right[row][firstRight + j], held[i][j]);
    }
  }
  for (int i = 0; i < Tile::groupSize; ++i)
    std::copy_n(held[i], Tile::groupSize, &sums[firstLeft + i][firstRight]);
}

WARPLENS_VECTORIZED void multiplyRun(const Tile& tile, Index begin, Index end, cpu::Sums totals) {
  alignas(64) StepTerms left{};
  alignas(64) StepTerms other{};
  alignas(64) TileSums sums{};
  const StepTerms& right = tile.isSymmetric() ? left : other;
  for (Index first = begin; first < end; first += Tile::stepRows) {
    readStep(tile.left, tile.leftCount, tile.rows, first / batchSize, left);
    if (!tile.isSymmetric()) readStep(tile.right, tile.rightCount, tile.rows, first / batchSize, other);
    for (int i = 0; i < tile.leftCount; i += Tile::groupSize) {
      for (int j = tile.isSymmetric() ? i : 0; j < tile.rightCount; j += Tile::groupSize)
        multiplyGroups(left, right, i, j, sums);
    }
  }
  for (int i = 0; i < tile.leftCount; ++i) {
    for (int j = tile.isSymmetric() ? i : 0; j < tile.rightCount; ++j)
      Tile::addRun(i, j, sums[i][j], [&](Index slot, Index amount) { totals.add(slot, amount); });
  }
}

std::vector<Index> multiply(const Executor& executor, const Tile& tile) {
  executor.checkStop();
  if (executor.onGpu()) return multiplyOnGpu(executor, tile);
  return cpu::tallyChunks(
      executor, tile.size, Tile::slots,
      [&](Index begin, Index end, cpu::Sums totals) { multiplyRun(tile, begin, end, totals); },
      Tile::runRows);
}

}  // namespace

void Products::add(const Executor& executor, std::span<const Factor> left, std::span<const Factor> right,
                   RowFilter rows) {
  const bool isSymmetric = left.data() == right.data() && left.size() == right.size();
  const auto lefts = executor.upload(std::vector(left.begin(), left.end()));
  const auto rights = isSymmetric ? lefts : executor.upload(std::vector(right.begin(), right.end()));
  const auto keep = [&](const Tile& tile, Index top, Index first) {
    const std::vector<Index> slots = multiply(executor, tile);
    for (int i = 0; i < tile.leftCount; ++i) {
      for (int j = tile.isSymmetric() ? i : 0; j < tile.rightCount; ++j) {
        const auto sum = sums_.begin() + placeOf(top + i, first + j);
        std::transform(sum, sum + 2, slots.begin() + Tile::slotOf(i, j), sum, std::plus());
        if (isSymmetric && top + i != first + j)
          std::copy_n(sum, 2, sums_.begin() + placeOf(first + j, top + i));
      }
    }
  };
  const auto countFrom = [](Index first, Index all) {
    return static_cast<int>(std::min<Index>(Tile::side, all - first));
  };
  for (Index top = 0; top < lefts.size(); top += Tile::side) {
    for (Index first = isSymmetric ? top : 0; first < width_; first += Tile::side) {
      keep({lefts.data() + top, rights.data() + first, countFrom(top, lefts.size()), countFrom(first, width_),
            rows, left.front().values.size},
           top, first);
    }
  }
}

long double Products::at(Index left, Index right) const {
  return Tile::totalOf(sums_[placeOf(left, right)], sums_[placeOf(left, right) + 1]);
}

Powers Products::powersOf(long double count, long double sum, long double squares, Index size) {
  const long double runs = std::min<long double>(count, divideUp(size, Tile::runRows));
  return {count, sum, squares, squares * Tile::runRows * 0x1p-51L + runs * 0x1p-54L};
}

}  // namespace warplens::relating
