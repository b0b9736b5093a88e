#include "app/engine/runtime/machine_share.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <format>

#include "compute/backend/cpu.hpp"
#include "compute/backend/gpu.hpp"
#include "compute/backend/thread_limit.hpp"

namespace warplens::engine {
namespace {

struct Sharers {
  int before = 0;
  int count = 0;
};

/// Counts the ranks on this machine that name the same resource.
Sharers sharersOf(const Shards& shards, const std::string& resource) {
  utsname names{};
  uname(&names);
  const std::string own = std::format("{} {}", static_cast<const char*>(names.nodename), resource);
  const std::vector<std::string> all = shards.allGather(own);
  return {static_cast<int>(std::count(all.begin(), all.begin() + shards.rank(), own)),
          static_cast<int>(std::ranges::count(all, own))};
}

}  // namespace

model::BackendSettings shareGpus(model::BackendSettings settings, const Shards& shards) {
  if (shards.isAlone() || settings.backend == "cpu" || !settings.loss.empty()) return settings;
  // A scheduler may have shown each rank other cards.
  const char* visible = secure_getenv("CUDA_VISIBLE_DEVICES");
  const std::string cards = visible != nullptr ? visible : "";
  const auto installed = static_cast<int>(cuda::installedGpus().size());
  const int turn = sharersOf(shards, cards).before;
  if (settings.gpu < installed) settings.gpu = (settings.gpu + turn) % installed;
  cuda::chooseGpu(settings.gpu);

  const cuda::Gpu& gpu = cuda::gpu();
  if (const int sharers = sharersOf(shards, std::format("{} {}", cards, settings.gpu)).count; sharers > 1) {
    // Each process also takes some of the card for itself.
    settings.budget = std::min(settings.budget.value_or(gpu.memory), gpu.memory / 10 * 8) / sharers;
  }
  const std::vector<std::string> problems = shards.allGather(gpu.problem);
  const auto first = std::ranges::find_if_not(problems, &std::string::empty);
  if (first != problems.end() && settings.backend == "auto") settings.loss = *first;
  return settings;
}

void shareCores(const Shards& shards) {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof(cores), &cores);
  const int sharers = sharersOf(shards, {reinterpret_cast<const char*>(&cores), sizeof(cores)}).count;
  cpu::limitThreads(std::max(1, cpu::threadCount() / sharers));
}

}  // namespace warplens::engine
