#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "app/engine/replay/replay.hpp"

namespace warplens::cli {

enum class ExitStatus : std::uint8_t { done = 0, failed = 1, badUsage = 2, interrupted = 130 };

struct Request {
  enum class Command : std::uint8_t { analyse, replay, listDevices };

  Command command = Command::analyse;
  model::Node source;
  std::string analysis;
  /// These have only the values that were given. Those of an analysis that replaces its input come before the
  /// step.
  model::Json parameters = model::Json::object();
  std::map<std::string, model::Json> preparations;
  /// These are read for the input that the user chooses.
  std::vector<std::string> otherFiles;
  /// These are the masks and labels that are read for the other inputs, by id.
  std::map<std::string, std::string> voxelFiles;
  std::string where;
  model::BackendSettings backend;
  model::Remote remote;
  bool copiesEngine = false;
  bool json = false;
  std::optional<std::filesystem::path> output;
  bool keepFormulas = false;
  bool keepCrop = false;
  bool overwriteInput = false;
  /// Where to write the further outputs, by id.
  std::map<std::string, std::filesystem::path> extras;

  std::filesystem::path projectFile;
  /// It takes the place of that file, which is on another machine.
  std::optional<std::string> projectText;
  engine::ReplayOptions replay;
  /// It is "saved", "fixed" or "suggested".
  std::string thresholds = "saved";
  bool poolsRows = false;
};

/// The request, or the status to exit with once help or a usage error has been printed.
std::variant<Request, ExitStatus> parseArguments(std::span<const std::string> arguments);

}  // namespace warplens::cli
