// A step as a line for a POSIX shell.
#pragma once

#include "app/project/document.hpp"
#include "compute/core/dataset.hpp"

namespace warplens::project {

/// Nothing unless one subcommand does it all: the data is a file, and the step reads no other step's columns.
/// `data` is the source's own.
std::optional<std::string> directCommand(const Document& document, StepId id, const Dataset& data);

/// For any step of a saved project.
std::string replayCommand(const std::filesystem::path& project, StepId id);

}  // namespace warplens::project
