#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "compute/backend/executor.hpp"

namespace warplens::bench {

using Work = std::function<void()>;

/// Sets up one run, which is not timed, and gives the work that is.
using Timed = std::function<Work()>;

struct Workload {
  std::string_view name;
  std::function<Timed(const Executor&)> makeInput;
};

/// docs/performance.md describes them.
std::vector<Workload> workloads();

}  // namespace warplens::bench
