#include "app/engine/runtime/devices.hpp"

#include <format>

#include "base/format.hpp"
#include "compute/backend/gpu.hpp"

namespace warplens::engine {
namespace {

model::Json textOrNull(const std::string& text) {
  return text.empty() ? model::Json() : model::Json(text);
}

std::string describeDriver(const std::optional<cuda::Driver>& driver) {
  if (!driver) return "None from NVIDIA";
  return std::format("NVIDIA{}{}, for CUDA {}", driver->version.empty() ? "" : " ", driver->version,
                     driver->cuda);
}

std::string describeGpu(const cuda::Gpu& gpu) {
  if (gpu.name.empty()) return gpu.problem;
  return std::format("{}, {}, compute capability {}{}", gpu.name, formatBytes(gpu.memory), gpu.capability,
                     gpu.usable() ? "" : " (" + gpu.problem + ")");
}

}  // namespace

model::TextGrid describeDevices() {
  model::TextGrid lines{{"Driver", describeDriver(cuda::installedDriver())}};
  for (const cuda::Gpu& gpu : cuda::installedGpus())
    lines.push_back({std::format("GPU {}", gpu.number), describeGpu(gpu)});
  return lines;
}

model::Json reportDevices() {
  model::Json report{
      {"driver", nullptr}, {"gpus", model::Json::array()}, {"problem", textOrNull(cuda::gpu().problem)}};
  if (const auto driver = cuda::installedDriver())
    report["driver"] = {{"version", textOrNull(driver->version)}, {"cuda", driver->cuda}};
  for (const cuda::Gpu& gpu : cuda::installedGpus()) {
    report["gpus"].push_back({{"number", gpu.number},
                              {"name", gpu.name},
                              {"memory", gpu.memory},
                              {"compute_capability", gpu.capability},
                              {"problem", textOrNull(gpu.problem)}});
  }
  return report;
}

}  // namespace warplens::engine
