#pragma once

#include "app/model/field.hpp"

namespace warplens::model {

/// These are "backend", "gpu" and "gpu-memory".
std::span<const Field> backendFields();

/// Reads a size such as "6 GB", "512MiB" or "1.5g". Throws UsageError for "gpu-memory".
Index parseBudget(const std::string& text);

/// Says what is to compute.
struct BackendSettings {
  std::string backend = "auto";
  int gpu = 0;
  std::optional<Index> budget;
  /// It says why the GPU has been given up, if it has.
  std::string loss;

  /// Takes values of the fields above. Throws UsageError.
  static BackendSettings from(const Json& values);
};

}  // namespace warplens::model
