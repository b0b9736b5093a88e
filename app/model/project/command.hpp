// A step as a line for a POSIX shell.
#pragma once

#include "app/model/column_info.hpp"
#include "app/model/document.hpp"
#include "app/model/remote.hpp"

namespace warplens::model {

/// Quotes the text if need be, so that a shell takes it as one word and as nothing else.
std::string shellWord(const std::string& text);

/// These are to be appended to a command.
std::string remoteOptions(const Remote& remote);

/// Gives nothing unless one subcommand does it all: the data is a file, and the step reads no other step's
/// columns. `table` is that of the step's data, and is null for a volume.
std::optional<std::string> directCommand(const Document& document, NodeId id, const TableInfo* table);

/// This works for any step of a saved project.
std::string replayCommand(const std::filesystem::path& project, NodeId id);

}  // namespace warplens::model
