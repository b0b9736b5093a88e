#include "app/engine/runtime/devices.hpp"

#include "app/cli/commands.hpp"

namespace warplens::cli {

ExitStatus listDevices(const Request& request, std::ostream& output) {
  if (request.json) {
    output << model::toString(engine::reportDevices()) << '\n';
    return ExitStatus::done;
  }
  model::TextGrid lines = engine::describeDevices();
  lines.push_back({"By default", engine::describeBackend({}, engine::makeExecutor({}))});
  printAligned(output, lines);
  return ExitStatus::done;
}

}  // namespace warplens::cli
