#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "app/project/saved/replay.hpp"

namespace warplens::cli {

enum class ExitStatus : std::uint8_t { done = 0, failed = 1, badUsage = 2, interrupted = 130 };

struct Request {
  enum class Command : std::uint8_t { analyse, replay, listDevices };

  Command command = Command::analyse;
  project::Source source;
  /// Comes before the step, if it has any parameter.
  project::Step preparation{.analysis = "prepare"};
  project::Step step;
  /// Validated values of project::backendFields.
  project::Json running;
  bool json = false;
  std::optional<std::filesystem::path> output;
  bool keepFormulas = false;
  bool overwriteInput = false;
  /// Where to write the further outputs, by id.
  std::map<std::string, std::filesystem::path> extras;

  std::filesystem::path projectFile;
  project::ReplayOptions replay;
};

/// The request, or the status to exit with once help or a usage error has been printed.
std::variant<Request, ExitStatus> parseArguments(int argc, const char* const* argv);

}  // namespace warplens::cli
