#include "app/project/devices.hpp"

#include <iostream>

#include "app/cli/commands.hpp"

namespace warplens::cli {

ExitStatus listDevices(const Request& request) {
  const cuda::Gpu& first = cuda::gpu();
  if (request.json) {
    project::Json report = project::reportDevices();
    report["problem"] = first.usable() ? project::Json() : project::Json(first.problem);
    std::cout << project::spell(report) << '\n';
    return ExitStatus::done;
  }
  project::TextGrid lines = project::describeDevices();
  lines.push_back(
      {"By default", project::BackendChoice().describe(first.usable() ? Device::cuda : Device::cpu)});
  printAligned(std::cout, lines);
  return ExitStatus::done;
}

}  // namespace warplens::cli
