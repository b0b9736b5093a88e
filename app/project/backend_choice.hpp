#pragma once

#include <string>

#include "app/project/field.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::project {

/// "backend", "gpu" and "gpu-memory".
std::span<const Field> backendFields();

/// Takes the GPU and its budget from validated values of those, for the whole process. Throws UsageError.
void configureGpu(const Json& values);

/// "6 GB", "512MiB", "1.5g". Throws UsageError for "gpu-memory".
Index parseBudget(const std::string& text);

/// What is to compute.
struct BackendChoice {
  /// A value of the field "backend".
  std::string asked = "auto";
  /// Why the GPU was given up, if it was.
  std::string loss;

  /// Can take a second, and throws Error for "cuda" without a usable GPU.
  [[nodiscard]] Executor makeExecutor() const;
  /// "NVIDIA H100", or "CPU, 8 threads" and why no GPU is used.
  [[nodiscard]] std::string describe(Device device) const;

  /// Runs `work`. If the GPU is lost in it, and was not asked for by name, calls `tell` and runs it again on
  /// the CPU.
  void runOrFallBack(const std::function<void(const Executor&)>& work,
                     const std::function<void(const std::string&)>& tell);

  bool operator==(const BackendChoice&) const = default;
};

/// "cuda" or "cpu"
std::string_view backendId(Device device);

}  // namespace warplens::project
