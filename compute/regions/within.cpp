#include "compute/regions/within.hpp"

#include <numeric>

#include "compute/backend/loops.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/masks/slabs.hpp"
#include "compute/regions/within_rules.hpp"
#include "compute/shards/boxes.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {

Mask nonZero(const Executor& executor, const Volume& volume) {
  Mask mask = Mask::allocate(executor, volume.shape);
  const auto bytes = mask.words.as<std::uint8_t>();
  forEach(executor, bytes.size(), regions::FindNonZero{volume.values.view(), bytes.data()}, 8);
  return mask;
}

Array valuesWithin(const Executor& executor, const Array& values, const Region& region) {
  if (!region) return values;
  const auto earlier = executor.allocate<Index>(region->words.size());
  forEach(executor, earlier.size(), regions::CountInWords{region->words.data(), earlier.data()});
  const Index count = exclusiveSum(executor, earlier);
  return executor.makeArray(values.type(), count, values.rescale(), [&](ArrayWriter to) {
    forEach(executor, region->words.bytes(),
            regions::CopyWithin{values.view(), region->words.data(), earlier.data(), to.data}, 8);
  });
}

Array paddedOutside(const Executor& executor, const Array& bytes, const Region& region,
                    std::uint8_t padding) {
  if (!region) return bytes;
  const auto padded = executor.allocate<std::uint8_t>(bytes.size());
  forEach(executor, padded.size(),
          regions::PadOutside{bytes.view().typed<std::uint8_t>(), region->view(), padding, padded.data()});
  return Array(padded);
}

Mask reframe(const Executor& executor, const Mask& mask, const Box& from, const Box& to) {
  if (from == to) return mask;
  const Box own = ownPartOf(executor.shards(), to);
  const Range slices = slicesLevelWith(from, own);
  const Mask block = fetchBlock(executor, mask, slices);
  Mask cropped = Mask::allocate(executor, to.shape);
  forEach(executor, cropped.words.size(),
          regions::ReframeBits{block.view(), slicesOf(from, slices), own, cropped.words.data()});
  return cropped;
}

Buffer<double> valuesAlong(const Executor& executor, const Volume& volume, const Vector3& from,
                           const Vector3& to, Index samples) {
  Vector3 step{};
  for (int axis = 0; axis < 3 && samples > 1; ++axis)
    step.at(axis) = (to.at(axis) - from.at(axis)) / static_cast<double>(samples - 1);
  constexpr Index corners = regions::SampleLine::corners;
  const auto own = executor.filled<double>(samples * corners);
  forEach(executor, samples,
          regions::SampleLine{volume.values.view(), volume.box(), ownPartOf(executor.shards(), volume.box()),
                              from, step, own.data()});
  const std::vector<double> terms = fillFromHolders(executor.shards(), executor.download(own));
  std::vector<double> values;
  for (auto first = terms.begin(); first != terms.end(); first += corners)
    values.push_back(std::accumulate(first, first + corners, 0.0));
  return executor.upload(values);
}

}  // namespace warplens
