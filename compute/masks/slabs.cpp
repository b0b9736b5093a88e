#include "compute/masks/slabs.hpp"

#include "compute/backend/loops.hpp"
#include "compute/masks/slab_rules.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

void copyBits(const Executor& executor, const segmenting::CopyBits& rule) {
  forEach(executor, rule.words(), rule);
}

/// Gives the words of a slab that hold some of its voxels.
Range wordsHolding(Range voxels, Range slab) {
  if (voxels.empty()) return {};
  return {(voxels.begin - slab.begin) / segmenting::wordBits,
          divideUp(voxels.end - slab.begin, segmenting::wordBits)};
}

}  // namespace

Range slicesWithHalo(const Executor& executor, const Shape& shape, Index reach) {
  const Range own = executor.shards().slabOf(shape).slices;
  return own.empty() ? own : Range{own.begin - reach, own.end + reach}.within({0, shape[2]});
}

Volume fetchBlock(const Executor& executor, const Volume& volume, Range slices) {
  const Slab block = Slab::of(volume.shape, slices);
  return {block.shape, fetchRange(executor, volume.values, block.voxels()), volume.geometry};
}

Mask fetchBlock(const Executor& executor, const Mask& mask, Range slices) {
  const Shards& shards = executor.shards();
  const Slab block = Slab::of(mask.shape, slices);
  if (shards.all(slices == shards.slabOf(mask.shape).slices)) return {block.shape, mask.words};

  const Partition slabs = shards.evenly(mask.shape[2]);
  const auto voxelsOf = [&](int holder) { return Slab::of(mask.shape, slabs.of(holder)).voxels(); };
  const Range own = voxelsOf(shards.rank());
  std::vector<Range> outgoing = shards.allGather(block.voxels());
  for (Range& range : outgoing) range = wordsHolding(range.within(own), own);
  outgoing[shards.rank()] = {};
  const Buffer<segmenting::Word> received = exchangeRanges(executor, mask.words, outgoing);

  // A slab need not end with a word, so each rank's bits are shifted into place.
  Mask fetched = Mask::blank(executor.alone(), block.shape);
  const segmenting::Word* next = received.data();
  for (int holder = 0; holder < shards.count(); ++holder) {
    const Range held = voxelsOf(holder);
    const Range voxels = block.voxels().within(held);
    const Range words = wordsHolding(voxels, held);
    const segmenting::Word* first =
        holder == shards.rank() ? mask.words.data() + words.begin : std::exchange(next, next + words.size());
    copyBits(executor, {{first, words.size()},
                        (voxels.begin - held.begin) % segmenting::wordBits,
                        voxels.size(),
                        fetched.words.data(),
                        voxels.begin - block.voxels().begin});
  }
  return fetched;
}

Array slabOfBlock(const Executor& executor, const Array& block, Range slices, const Shape& shape) {
  const Range own = executor.shards().slabOf(shape).slices.within(slices);
  return ownRange(executor, block,
                  Slab::of(shape, {own.begin - slices.begin, own.end - slices.begin}).voxels());
}

Mask slabOfBlock(const Executor& executor, const Mask& block, Range slices, const Shape& shape) {
  const Slab own = executor.shards().slabOf(shape);
  if (own.slices == slices) return {shape, block.words};
  Mask slab = Mask::blank(executor, shape);
  copyBits(executor, {block.view(), own.voxels().begin - Slab::of(shape, slices).voxels().begin,
                      own.voxels().size(), slab.words.data(), 0});
  return slab;
}

}  // namespace warplens
