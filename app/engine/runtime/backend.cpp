#include "app/engine/runtime/backend.hpp"

#include <format>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::engine {

void configureGpu(const model::BackendSettings& settings) {
  cuda::setBudget(settings.budget);
  cuda::chooseGpu(settings.gpu);
}

Executor makeExecutor(const model::BackendSettings& settings) {
  const std::string& asked = settings.backend;
  const bool useGpu = settings.loss.empty() && (asked == "cuda" || (asked == "auto" && cuda::gpu().usable()));
  return Executor(useGpu ? Device::cuda : Device::cpu);
}

std::string describeBackend(const model::BackendSettings& settings, const Executor& executor) {
  const int count = executor.shards().count();
  const std::string shards = count > 1 ? std::format("{} shards, each on ", count) : "";
  if (executor.onGpu()) return shards + cuda::gpu().name;
  std::string why = settings.loss;
  if (why.empty()) why = settings.backend == "cpu" ? "as asked" : cuda::gpu().problem;
  return std::format("{}CPU, {} ({})", shards, formatCount(cpu::threadCount(), "thread"), why);
}

void runOrFallBack(const model::BackendSettings& settings,
                   const std::function<void(const model::BackendSettings&)>& work,
                   const std::function<void(const std::string&)>& tell) {
  try {
    work(settings);
  } catch (const DeviceLost& lost) {
    if (settings.backend != "auto")
      throw Error(std::format("{}; the CPU back end can carry on", lost.what()));
    model::BackendSettings onCpu = settings;
    onCpu.loss = lost.what();
    tell(onCpu.loss + "; carrying on with the CPU");
    work(onCpu);
  }
}

}  // namespace warplens::engine
