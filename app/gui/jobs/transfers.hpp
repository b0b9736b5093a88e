// Files between this computer and the server. Each arrives whole or not at all.
#pragma once

#include "app/gui/jobs/conversation.hpp"

namespace warplens::gui {

/// Sends folders, and files with the others that they are read with. Gives their paths among the server's
/// uploads.
io::Paths upload(const io::Paths& local, const Conversation& server);

/// Has the server make the export, whose path is on this computer, and fetches it.
void exportHere(model::ExportQuery query, const Conversation& server);

/// Throws Error if the file has more than `mostBytes`.
std::string fetchText(const std::filesystem::path& path, Index mostBytes, const Conversation& server);

}  // namespace warplens::gui
