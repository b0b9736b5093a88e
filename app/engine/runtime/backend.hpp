#pragma once

#include "app/model/backend_fields.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::engine {

/// Chooses the GPU and its budget for the whole process.
void configureGpu(const model::BackendSettings& settings);

/// This can take a second, and throws Error for "cuda" without a usable GPU.
Executor makeExecutor(const model::BackendSettings& settings);

/// Gives text such as "NVIDIA H100", or "CPU, 8 threads" and why no GPU is used, and the number of shards.
std::string describeBackend(const model::BackendSettings& settings, const Executor& executor);

/// Runs `work`. If the GPU is lost in it, and was not asked for by name, calls `tell` and runs it again on
/// the CPU. The next call tries the GPU again.
void runOrFallBack(const model::BackendSettings& settings,
                   const std::function<void(const model::BackendSettings&)>& work,
                   const std::function<void(const std::string&)>& tell);

}  // namespace warplens::engine
