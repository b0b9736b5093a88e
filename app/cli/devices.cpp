#include <iostream>

#include "app/cli/commands.hpp"
#include "compute/core/format.hpp"

namespace warplens::cli {

ExitStatus listDevices(const Request& request) {
  project::Json gpus = project::Json::array();
  project::TextGrid lines;
  for (const cuda::Gpu& gpu : cuda::installedGpus()) {
    gpus.push_back({{"number", gpu.number}, {"name", gpu.name}, {"memory", gpu.memory}});
    lines.push_back({"GPU " + std::to_string(gpu.number),
                     gpu.usable() ? gpu.name + ", " + formatBytes(gpu.memory) : gpu.problem});
  }
  const std::string& problem = cuda::gpu().problem;
  if (request.json) {
    std::cout << project::spell({{"gpus", gpus},
                                 {"problem", problem.empty() ? project::Json() : project::Json(problem)}})
              << '\n';
    return ExitStatus::done;
  }
  lines.push_back(
      {"By default", project::BackendChoice().describe(problem.empty() ? Device::cuda : Device::cpu)});
  printAligned(std::cout, lines);
  return ExitStatus::done;
}

}  // namespace warplens::cli
