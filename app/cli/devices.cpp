#include "app/project/devices.hpp"

#include <iostream>

#include "app/cli/commands.hpp"

namespace warplens::cli {

ExitStatus listDevices(const Request& request) {
  if (request.json) {
    std::cout << project::spell(project::reportDevices()) << '\n';
    return ExitStatus::done;
  }
  project::TextGrid lines = project::describeDevices();
  lines.push_back(
      {"By default", project::BackendChoice().describe(cuda::gpu().usable() ? Device::cuda : Device::cpu)});
  printAligned(std::cout, lines);
  return ExitStatus::done;
}

}  // namespace warplens::cli
