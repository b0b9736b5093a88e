#include "compute/rows/words.hpp"

#include "compute/backend/loops.hpp"
#include "compute/rows/across_rules.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {

Words countingWords(const Executor& executor, Index size) {
  Words words = Words::allocate(executor, size, needsWideWords(size));
  forEach(executor, size, rows::Count{words.view()});
  return words;
}

Words copyWords(const Executor& executor, const Words& words, bool wide) {
  Words copy = Words::allocate(executor, words.size(), wide);
  forEach(executor, words.size(), rows::CopyWords{words.view(), copy.view()});
  return copy;
}

std::vector<Range> equalRanges(const Executor& executor, const Words& sorted,
                               const std::vector<std::uint64_t>& keys) {
  const auto sought = executor.upload(keys);
  const auto ranges = executor.allocate<Range>(sought.size());
  forEach(executor, sought.size(),
          rows::FindEquals{sorted.view(), sorted.size(), sought.data(), ranges.data()});
  return executor.download(ranges);
}

std::vector<Range> rangesByHolder(const Executor& executor, const Words& ascending, const Partition& rows) {
  std::vector<Range> ranges = equalRanges(executor, ascending, {rows.starts.begin(), rows.starts.end()});
  for (std::size_t next = 1; next < ranges.size(); ++next) ranges[next - 1].end = ranges[next].begin;
  ranges.pop_back();
  return ranges;
}

Words exchangeRanges(const Executor& executor, const Words& words, const std::vector<Range>& outgoing) {
  return {exchangeRanges(executor, arrayOf(words), outgoing).bytes(), words.wide};
}

}  // namespace warplens
