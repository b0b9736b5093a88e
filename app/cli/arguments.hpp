#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "app/project/document.hpp"

namespace warplens::cli {

enum class ExitStatus : std::uint8_t { done = 0, failed = 1, badUsage = 2, interrupted = 130 };

struct Request {
  project::Source source;
  /// Comes before the step, if it has any parameter.
  project::Step preparation{.analysis = "prepare"};
  project::Step step;
  std::string backend;
  bool json = false;
  std::optional<std::filesystem::path> output;
  bool keepFormulas = false;
  /// Where to write the further outputs, by id.
  std::map<std::string, std::filesystem::path> extras;
};

/// "-k", "--bins"
std::string optionName(const std::string& parameter);

/// The request, or the status to exit with once help or a usage error has been printed.
std::variant<Request, ExitStatus> parseArguments(int argc, const char* const* argv);

}  // namespace warplens::cli
