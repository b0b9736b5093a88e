#include "compute/components/labels.hpp"

#include <format>
#include <utility>

#include "base/error.hpp"
#include "compute/backend/loops.hpp"
#include "compute/components/label_rules.hpp"

namespace warplens {
namespace {

/// Ascending, and without 0.
Buffer<Index> distinctNumbers(const Executor& executor, const Words& ofRun, Index most) {
  Words sorted = Words::allocate(executor, ofRun.size(), ofRun.wide);
  executor.queueCopy(sorted.bytes.data(), ofRun.bytes.data(), ofRun.bytes.size());
  Words none;
  sortByKey(executor, sorted, none, std::bit_width(static_cast<std::uint64_t>(most)));
  const auto flags = executor.allocate<std::uint8_t>(sorted.size());
  forEach(executor, flags.size(), measuring::FlagDistinct{sorted.view(), flags.data()});
  auto numbers = positionsOfOnes(executor, flags);
  forEach(executor, numbers.size(), measuring::TakeNumbers{sorted.view(), numbers.data()});
  return numbers;
}

[[noreturn]] void refuseLabel(const Executor& executor, const Volume& labels, Index place) {
  const Index bytes = sizeOf(labels.values.type());
  const std::vector<std::byte> stored = executor.download(labels.values.bytes().part(place * bytes, bytes));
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
      reduce(executor, words, measuring::FindLabelRuns{values, runs.view(), runs.mask.words.data()});
  if (firstBad < values.size) refuseLabel(executor, labels, firstBad);
  runs.count = exclusiveSum(executor, runs.earlier);

  const Words ofRun = Words::allocate(executor, runs.count + 1, !std::in_range<std::uint32_t>(most));
  forEach(executor, words, measuring::ReadNumbers{values, runs.view(), ofRun.view()});
  if (most == 0) return {runs, ofRun};
  const Buffer<Index> numbers = distinctNumbers(executor, ofRun, most);
  if (numbers.size() == most) return {runs, ofRun, most};
  forEach(executor, ofRun.size(), measuring::RankRuns{numbers.data(), numbers.size(), ofRun.view()});
  return {runs, ofRun, numbers.size(), numbers};
}

Labeling restrictedTo(const Executor& executor, const Labeling& objects, const Mask& kept) {
  RunIndex runs = RunIndex::allocate(executor, Mask::allocate(executor, kept.shape));
  const Index words = runs.starts.size();
  const auto rows = executor.filled<Index>(objects.count + 1);
  forEach(executor, words,
          measuring::CutRuns{objects.view(), kept.view(), runs.view(), runs.mask.words.data(), rows.data()});
  runs.count = exclusiveSum(executor, runs.earlier);
  const Index count = exclusiveSum(executor, rows);

  Labeling rest{runs, Words::allocate(executor, runs.count + 1, objects.ofRun.wide), count,
                executor.allocate<Index>(count)};
  forEach(executor, words,
          measuring::RelabelRuns{objects.view(), runs.view(), rows.data(), rest.ofRun.view()});
  forEach(executor, objects.count, measuring::KeepNumbers{objects.view(), rows.data(), rest.numbers.data()});
  if (count == 0 || numberOfRow(executor, rest, count - 1) == count) rest.numbers = {};
  return rest;
}

Buffer<Index> sizesOf(const Executor& executor, const Labeling& objects) {
  auto sizes = executor.filled<Index>(objects.count);
  measuring::gather(executor, objects, measuring::Sizes{sizes.data()});
  return sizes;
}

Index numberOfRow(const Executor& executor, const Labeling& objects, Index row) {
  return objects.numbers.size() > 0 ? executor.download(objects.numbers.part(row, 1)).front() : row + 1;
}

}  // namespace warplens
