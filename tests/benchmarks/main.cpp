// warplens-bench [NAME...]: times the workloads whose names start so, or all, on the GPU if there is one.
#include <algorithm>
#include <chrono>
#include <format>
#include <iostream>

#include "tests/benchmarks/workloads.hpp"

namespace warplens::bench {
namespace {

double medianMilliseconds(const Executor& executor, const Timed& timed) {
  constexpr int runs = 7;
  std::vector<double> times;
  for (int run = 0; run <= runs; ++run) {
    const Work work = timed();
    executor.finish();
    const auto start = std::chrono::steady_clock::now();
    work();
    executor.finish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (run > 0) times.push_back(time.count());  // The first run fills the memory pool.
  }
  std::ranges::sort(times);
  return times[runs / 2];
}

void run(const std::vector<std::string_view>& prefixes) {
  const Executor executor(cuda::gpu().usable() ? Device::cuda : Device::cpu);
  std::cout << (executor.onGpu() ? cuda::gpu().name : "CPU") << ", median milliseconds\n";
  for (const Workload& workload : workloads()) {
    const auto isPrefix = [&](std::string_view prefix) { return workload.name.starts_with(prefix); };
    if (!prefixes.empty() && std::ranges::none_of(prefixes, isPrefix)) continue;
    const double milliseconds = medianMilliseconds(executor, workload.makeInput(executor));
    std::cout << std::format("{:22}{:12.3f}\n", workload.name, milliseconds) << std::flush;
  }
}

}  // namespace
}  // namespace warplens::bench

int main(int argc, char** argv) {
  try {
    warplens::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "warplens-bench: " << error.what() << '\n';
    return 1;
  }
}
