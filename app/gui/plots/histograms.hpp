#pragma once

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// Gives a step of that table which has a histogram of the column.
std::optional<NodeId> findHistogram(const model::Document& document, NodeId table, const std::string& column);

NodeId addHistogram(Workspace& workspace, NodeId table, const std::string& column);

}  // namespace warplens::gui
