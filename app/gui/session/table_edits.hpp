// What the user does to a table's steps, each as one edit that can be undone.

#pragma once

#include <filesystem>
#include <variant>

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// It is open data, or a file that is to be opened.
using OtherData = std::variant<NodeId, std::filesystem::path>;

struct NewStep {
  std::string analysis;
  /// These take the place of the suggested parameters.
  Json values = Json::object();
  /// By default it comes last.
  std::optional<NodeId> before;
  std::optional<OtherData> other;
  /// The user has yet to say what it does, so it is not left behind unless it is used.
  bool awaitsChoice = false;
};

/// Adds the step, and brings it up.
NodeId addAndShow(Workspace& workspace, NodeId data, const NewStep& step);

/// Gives the open data of the same kind that a step of this may read.
std::vector<NodeId> otherDataFor(const Workspace& workspace, NodeId data);
void setOtherTable(Workspace& workspace, NodeId step, const OtherData& other);

/// Adds a step that keeps only the rows of a condition, or removes them, and clears the selection.
void filterRows(Workspace& workspace, NodeId data, const std::string& condition, bool excludes);

/// Keeps the rows of a condition as a column of true and false.
void nameRows(Workspace& workspace, NodeId data, const std::string& condition, const std::string& name);
/// Gives the names of the columns that were made so, or by any other formula that is a condition.
std::vector<std::string> namedSelections(const Workspace& workspace, NodeId data);

/// The charts of that column go with it.
void hideColumn(Workspace& workspace, NodeId data, const std::string& column);

void switchStepOff(Workspace& workspace, NodeId step, bool isOff);
/// Gives the order in which the step is one place earlier or later, if it can be.
std::optional<std::vector<NodeId>> orderAfterShift(const model::Document& document, NodeId step,
                                                   bool earlier);
void shiftStep(Workspace& workspace, NodeId step, bool earlier);

void renameData(Workspace& workspace, NodeId data, const std::string& name);

}  // namespace warplens::gui
