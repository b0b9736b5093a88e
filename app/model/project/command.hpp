// A step as a line for a POSIX shell.
#pragma once

#include "app/model/column_info.hpp"
#include "app/model/document.hpp"

namespace warplens::model {

/// Gives nothing unless one subcommand does it all: the data is a file, and the step reads no other step's
/// columns. `table` is that of the step's data, and is null for a volume.
std::optional<std::string> directCommand(const Document& document, NodeId id, const TableInfo* table);

/// This works for any step of a saved project.
std::string replayCommand(const std::filesystem::path& project, NodeId id);

}  // namespace warplens::model
