#include "compute/components/parts.hpp"

#include "compute/masks/marks.hpp"
#include "compute/rows/words.hpp"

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
  incoming_ = incomingRanges(executor.shards(), outgoing_);
}

std::vector<Range> Parts::byHolder(const Executor& executor, const Buffer<Index>& labels) const {
  Partition ofLabels = rows_;
  for (Index& start : ofLabels.starts) ++start;
  return rangesByHolder(executor, wordsOf(labels), ofLabels);
}

Buffer<std::uint8_t> Parts::flagsOf(const Executor& executor, const Selection& rows) const {
  // A rank with no rows may have a buffer that is on no device.
  const auto held = rows.flags.size() > 0 ? rows.flags : executor.allocate<std::uint8_t>(0);
  return toParts(executor, fetchRange(executor, held, rows_.own()));
}

}  // namespace warplens::measuring
