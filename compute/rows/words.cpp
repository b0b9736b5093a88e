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

std::vector<Range> equalRanges(const Executor& executor, const Words& sorted,
                               const std::vector<std::uint64_t>& keys) {
  const auto sought = executor.upload(keys);
  const auto ranges = executor.allocate<Range>(sought.size());
  forEach(executor, sought.size(),
          rows::FindEquals{sorted.view(), sorted.size(), sought.data(), ranges.data()});
  return executor.download(ranges);
}

Words exchangeRanges(const Executor& executor, const Words& words, const std::vector<Range>& outgoing) {
  return {exchangeRanges(executor, arrayOf(words), outgoing).bytes(), words.wide};
}

}  // namespace warplens
