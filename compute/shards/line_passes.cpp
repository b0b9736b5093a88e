#include "compute/shards/line_passes.hpp"

#include "compute/masks/slabs.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

void passOverBlock(const Executor& executor, ScalarType type, Buffer<std::byte>& block, const Shape& shape,
                   const LinePass& pass) {
  const auto result = executor.allocate<std::byte>(block.size());
  pass(Array(type, block).view(), result.data(), shape);
  block = result;
}

void passWithHalo(const Executor& executor, PassedSlab& slab, Index reach, const LinePass& pass) {
  const Slab own = executor.shards().slabOf(slab.shape);
  const Slab halo = Slab::of(slab.shape, slicesWithHalo(executor, slab.shape, reach));
  const Index width = sizeOf(slab.type);
  Buffer<std::byte> block = fetchRange(executor, slab.values, halo.voxels().times(width));
  passOverBlock(executor, slab.type, block, halo.shape, pass);
  executor.queueCopy(slab.spare.data(), block.data() + (own.voxels().begin - halo.voxels().begin) * width,
                     slab.spare.size());
  std::swap(slab.values, slab.spare);
}

/// Each rank gets an even share of the lines along z. It frees each buffer as soon as it can, so that it
/// holds only two at a time.
void passTransposed(const Executor& executor, PassedSlab& slab, const LinePass& pass) {
  const Shards& shards = executor.shards();
  const Index width = sizeOf(slab.type);
  const Partition slices = shards.evenly(slab.shape[2]);
  const Partition lines = shards.evenly(slab.shape[0] * slab.shape[1]);
  std::vector<Range> outward;
  std::vector<Range> back;
  for (int other = 0; other < shards.count(); ++other) {
    outward.push_back(lines.of(other).times(slices.own().size() * width));
    back.push_back(slices.of(other).times(lines.own().size() * width));
  }
  // A piece is one rank's lines in one slice. In the spare buffer, the pieces are in the order of the ranks.
  const auto copyPieces = [&](bool toSpare) {
    std::byte* packed = slab.spare.data();
    for (int other = 0; other < shards.count(); ++other) {
      const Range piece = lines.of(other).times(width);
      for (Index slice = 0; slice < slices.own().size(); ++slice, packed += piece.size()) {
        std::byte* inSlab = slab.values.data() + slice * lines.total() * width + piece.begin;
        executor.queueCopy(toSpare ? packed : inSlab, toSpare ? inSlab : packed, piece.size());
      }
    }
  };

  copyPieces(true);
  slab.values = {};
  Buffer<std::byte> block = exchangeRanges(executor, slab.spare, outward);
  slab.spare = {};
  passOverBlock(executor, slab.type, block, {lines.own().size(), 1, slices.total()}, pass);
  slab.spare = exchangeRanges(executor, block, back);
  block = {};
  slab.values = executor.allocate<std::byte>(slab.spare.size());
  copyPieces(false);
}

}  // namespace

void PassedSlab::passAlong(const Executor& executor, int axis, Index reach, const LinePass& pass) {
  const Shards& shards = executor.shards();
  if (axis < 2 || shards.isAlone()) {
    pass(Array(type, values).view(), spare.data(), shards.slabOf(shape).shape);
    std::swap(values, spare);
  } else if (2 * reach < shape[2] / shards.count()) {
    passWithHalo(executor, *this, reach, pass);
  } else {
    passTransposed(executor, *this, pass);
  }
}

}  // namespace warplens
