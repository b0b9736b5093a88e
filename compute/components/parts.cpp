#include "compute/components/parts.hpp"

#include "compute/masks/marks.hpp"

namespace warplens::measuring {
namespace {

Labeling labelParts(const Executor& executor, const Labeling& objects) {
  const Index runs = objects.runs.count;
  const auto marks = segmenting::MarkSet::unmarked(executor, objects.count + 1);
  forEach(executor, runs, MarkLabels{objects.ofRun.view(), marks.words.data()});
  const Buffer<Index> labels = marks.list(executor);
  const Words ofRun = Words::allocate(executor, runs + 1, objects.ofRun.wide);
  forEach(executor, runs, NumberParts{objects.ofRun.view(), marks.view(), ofRun.view()});
  return {objects.runs, ofRun, labels.size(), labels};
}

}  // namespace

Parts::Parts(const Executor& executor, const Labeling& objects)
    : objects_(objects),
      parts_{objects.runs, objects.ofRun, objects.count},
      rows_(executor.shards().evenly(objects.count)) {
  if (executor.shards().isAlone()) return;
  parts_ = labelParts(executor, objects);
  outgoing_ = byHolder(executor, parts_.numbers);
  arrivals_ = exchangeRanges(executor, parts_.numbers, outgoing_);
  Index next = 0;
  for (const Range sent : executor.shards().allToAll(outgoing_)) {
    incoming_.push_back({next, next + sent.size()});
    next += sent.size();
  }
}

std::vector<Range> Parts::byHolder(const Executor& executor, const Buffer<Index>& labels) const {
  const Buffer<Index> starts = executor.upload(rows_.starts);
  forEach(executor, starts.size(), CountLabelsBefore{labels.data(), labels.size(), starts.data()});
  const Partition stretches{executor.download(starts)};
  std::vector<Range> ranges(executor.shards().count());
  for (int holder = 0; holder < executor.shards().count(); ++holder) ranges[holder] = stretches.of(holder);
  return ranges;
}

Buffer<std::uint8_t> Parts::flagsOf(const Executor& executor, const Selection& rows) const {
  // A rank with no rows may have a buffer that is on no device.
  const auto held = rows.flags.size() > 0 ? rows.flags : executor.allocate<std::uint8_t>(0);
  return toParts(executor, fetchRange(executor, held, rows_.own()));
}

}  // namespace warplens::measuring
