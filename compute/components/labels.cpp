#include "compute/components/labels.hpp"

#include <format>
#include <utility>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/components/label_rules.hpp"
#include "compute/masks/marks.hpp"
#include "compute/shards/merge_each.hpp"

namespace warplens {
namespace {

/// Gives them ascending, and uses its argument up. It is not collective.
Buffer<Index> distinctNumbers(const Executor& executor, Words sorted, Index most) {
  Words none;
  sortByKey(executor, sorted, none, std::bit_width(static_cast<std::uint64_t>(most)));
  const auto flags = executor.allocate<std::uint8_t>(sorted.size());
  forEach(executor, flags.size(), measuring::FlagDistinct{sorted.view(), flags.data()});
  auto numbers = positionsOfOnes(executor, flags);
  forEach(executor, numbers.size(), measuring::TakeNumbers{sorted.view(), numbers.data()});
  return numbers;
}

/// Gives the numbers of all ranks' runs, ascending and once each.
Buffer<Index> numbersInUse(const Executor& executor, const Words& ofRun, Index most) {
  const Words copy = Words::allocate(executor, ofRun.size() - 1, ofRun.wide);
  executor.queueCopy(copy.bytes.data(), ofRun.bytes.data() + ofRun.bytes.size() - copy.bytes.size(),
                     copy.bytes.size());
  auto own = distinctNumbers(executor, copy, most);
  if (executor.shards().isAlone()) return own;
  const Buffer<Index> all = fetchRange(executor, own, {0, executor.shards().sum(own.size())});
  return distinctNumbers(executor, {all.as<std::byte>(), true}, most);
}

/// Leaves each rank with the marks of all.
void uniteOverShards(const Executor& executor, const Buffer<segmenting::Word>& marks) {
  if (executor.shards().isAlone()) return;
  const auto united = mergeEach(executor.shards(), executor.download(marks), std::bit_or());
  executor.copy(marks.data(), united.data(), marks.size());
}

[[noreturn]] void refuseLabel(const Executor& executor, const Volume& labels, Index place) {
  const std::vector<std::byte> stored =
      executor.download(fetchRange(executor, labels.values, {place, place + 1}).bytes());
  const ArrayView one{
      .data = stored.data(), .type = labels.values.type(), .rescale = labels.values.rescale()};
  const Shape voxel = labels.box().at(place);
  throw Error(std::format("labels must be whole numbers from 0 to 2^63 - 1, but voxel {}, {}, {} is {:.9g}",
                          voxel[0], voxel[1], voxel[2], one.value(0)));
}

}  // namespace

Labeling labelingOf(const Executor& executor, const Volume& labels) {
  const ArrayView values = labels.values.view();
  RunIndex runs = RunIndex::allocate(executor, Mask::allocate(executor, labels.shape));
  const Index words = runs.starts.size();
  const auto [most, firstBad] =
      reduce(executor, words,
             measuring::FindLabelRuns{values, runs.view(), runs.slab.voxels().begin, runs.mask.words.data()});
  if (firstBad < voxelCount(labels.shape)) refuseLabel(executor, labels, firstBad);
  runs.count = exclusiveSum(executor, runs.earlier);

  const Words ofRun = Words::allocate(executor, runs.count + 1, !std::in_range<std::uint32_t>(most));
  forEach(executor, words, measuring::ReadNumbers{values, runs.view(), ofRun.view()});
  if (most == 0) return {runs, ofRun};
  const Buffer<Index> numbers = numbersInUse(executor, ofRun, most);
  if (numbers.size() == most) return {runs, ofRun, most};
  forEach(executor, runs.count, measuring::RankRuns{numbers.data(), numbers.size(), ofRun.view()});
  return {runs, ofRun, numbers.size(), numbers};
}

Labeling restrictedTo(const Executor& executor, const Labeling& objects, const Mask& kept) {
  RunIndex runs = RunIndex::allocate(executor, Mask::allocate(executor, kept.shape));
  const Index words = runs.starts.size();
  const auto survivors = segmenting::MarkSet::unmarked(executor, objects.count + 1);
  forEach(executor, words,
          measuring::CutRuns{objects.view(), kept.view(), runs.view(), runs.mask.words.data(),
                             survivors.words.data()});
  runs.count = exclusiveSum(executor, runs.earlier);
  uniteOverShards(executor, survivors.words);
  const Buffer<Index> numbers = survivors.list(executor);
  const Index count = numbers.size();

  Labeling rest{runs, Words::allocate(executor, runs.count + 1, objects.ofRun.wide), count, numbers};
  forEach(executor, words,
          measuring::RelabelRuns{objects.view(), runs.view(), survivors.view(), rest.ofRun.view()});
  forEach(executor, count, measuring::KeepNumbers{objects.view(), numbers.data()});
  if (count == 0 || numberOfRow(executor, rest, count - 1) == count) rest.numbers = {};
  return rest;
}

Buffer<Index> measuring::sizesOf(const Executor& executor, const Parts& parts) {
  const auto sizes = executor.filled<Index>(parts.count());
  gather(executor, parts, Sizes{sizes.data()});
  return parts.toRows<Sum>(executor, sizes);
}

Buffer<Index> sizesOf(const Executor& executor, const Labeling& objects) {
  return measuring::sizesOf(executor, measuring::Parts(executor, objects));
}

Index numberOfRow(const Executor& executor, const Labeling& objects, Index row) {
  return objects.numbers.size() > 0 ? executor.download(objects.numbers.part(row, 1)).front() : row + 1;
}

}  // namespace warplens
