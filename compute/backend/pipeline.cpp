#include "compute/backend/pipeline.hpp"

#include <tbb/parallel_pipeline.h>

#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::cpu {

void runPipeline(const Executor& executor, Index count, Index atOnce,
                 const std::function<ParallelStage(Index piece)>& start) {
  using enum tbb::filter_mode;
  Index next = 0;
  const auto first = [&](tbb::flow_control& flow) {
    if (next < count && !executor.stopRequested()) return start(next++);
    flow.stop();
    return ParallelStage();
  };
  tbb::parallel_pipeline(
      std::max<Index>(atOnce, 1),
      tbb::make_filter<void, ParallelStage>(serial_in_order, first) &
          tbb::make_filter<ParallelStage, OrderedStage>(parallel, [](const auto& stage) { return stage(); }) &
          tbb::make_filter<OrderedStage, void>(serial_in_order, [](const auto& stage) { stage(); }));
  executor.checkStop();
}

Index piecesAtOnce(Index bytesPerPiece) {
  return std::min<Index>(threadCount() + 2, (hostMemory() - hostMemoryInUse()) / 4 / bytesPerPiece);
}

}  // namespace warplens::cpu
