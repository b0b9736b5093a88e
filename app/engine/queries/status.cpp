#include "app/engine/queries/handlers.hpp"
#include "app/engine/runtime/devices.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::engine {

model::StatusQuery::Answer answer(const QueryContext& context, const model::StatusQuery& query) {
  const Executor& executor = context.executor;
  model::EngineStatus status{.backend = describeBackend(context.settings, executor),
                             .onGpu = executor.onGpu(),
                             .hostInUse = executor.shards().sum(hostMemoryInUse())};
  if (context.settings.backend == "auto" && !cuda::gpu().usable()) status.gpuProblem = cuda::gpu().problem;
  if (status.onGpu) {
    status.gpuInUse = executor.shards().sum(cuda::memoryInUse());
    status.gpuBudget = executor.shards().sum(cuda::budget());
    status.spilled = executor.shards().sum(cuda::memorySpilled());
  }
  if (!query.listsDevices) return status;
  status.devices = describeDevices();
  for (const cuda::Gpu& gpu : cuda::installedGpus())
    status.gpus.push_back({gpu.number, gpu.name, gpu.memory});
  return status;
}

}  // namespace warplens::engine
