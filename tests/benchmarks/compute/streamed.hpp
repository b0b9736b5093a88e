#pragma once

#include <nlohmann/json.hpp>

#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {

/// From pinned host memory to the device, in one copy.
double bytesUploadedPerMillisecond(const Bench& bench, int runs);

/// Each analysis with a budget of an eighth of its input: its time, its answer against that with no budget,
/// and how soon it stops. On the CPU, it is only taken in the same pieces.
void measureStreamed(const Bench& bench, int runs,
                     const std::function<void(const nlohmann::ordered_json&)>& tell);

}  // namespace warplens::bench
