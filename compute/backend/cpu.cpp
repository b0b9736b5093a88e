#include "compute/backend/cpu.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>

#include "base/error.hpp"
#include "compute/backend/thread_limit.hpp"

namespace warplens::cpu {

int threadCount() {
  const auto limit = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(tbb::this_task_arena::max_concurrency(), static_cast<int>(limit));
}

void limitThreads(int count) {
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
}

void forChunks(const Executor& executor, Index count, Index step,
               const std::function<void(Index, Index)>& work) {
  tbb::parallel_for(Index{0}, divideUp(count, step), [&](Index chunk) {
    if (!executor.stopRequested()) work(chunk * step, std::min(count, (chunk + 1) * step));
  });
  executor.checkStop();
  // Within another loop, a failure elsewhere in that one ends this one early.
  if (tbb::is_current_task_group_canceling()) throw Cancelled{};
}

std::vector<Index> tallyChunks(const Executor& executor, Index count, Index slots,
                               const std::function<void(Index, Index, Sums)>& work, Index step) {
  std::vector<Index> totals(slots);
  tbb::enumerable_thread_specific<std::vector<Index>> ofThreads(totals);
  forChunks(executor, count, step,
            [&](Index begin, Index end) { work(begin, end, Sums{ofThreads.local().data()}); });
  for (const std::vector<Index>& sums : ofThreads) {
    std::ranges::transform(totals, sums, totals.begin(), std::plus{});
  }
  return totals;
}

}  // namespace warplens::cpu
