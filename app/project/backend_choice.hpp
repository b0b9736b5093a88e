#pragma once

#include <string>

#include "app/project/field.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

Field backendField();

/// For a value of `backendField`. Can take a second, and throws Error for "cuda" without a usable GPU.
Executor makeExecutor(std::string_view choice);

/// "cuda" or "cpu"
std::string_view backendId(Device device);

/// "NVIDIA H100", or "CPU, 8 threads" and why no GPU is used.
std::string describeBackend(Device device, std::string_view choice);

}  // namespace warplens::project
