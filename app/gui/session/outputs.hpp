// The data that a user can take away. Each is of the settings of this moment, even if those are not computed
// yet.
#pragma once

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

struct Output {
  /// It has just what the output is made from.
  model::Document document;
  model::Port port;
  /// It is what the output is called after its data's name, such as "selection".
  std::string subject;
  DataKind kind = DataKind::table;
  /// It says why the output must not be made now, and is usually empty.
  QString obstacle;
  /// A mask or labels are written in the shape of the crop, and not in that of the whole.
  bool keepsCrop = false;
};

model::PortKind portKindOf(const Workspace& workspace, const model::Port& port);

/// The main output of a step that adds columns is the table with those of every step.
Output outputOf(const Workspace& workspace, const model::Port& port);

/// Gives the same mask or surface for just the selected objects, if some but not all are selected.
std::optional<Output> narrowedToSelectedObjects(const Workspace& workspace, const Output& output);

/// Tells the user of the obstacle, if there is one.
[[nodiscard]] bool refuse(Workspace& workspace, const Output& output);

void write(Workspace& workspace, const Output& output, const std::filesystem::path& path,
           Destination destination = Destination::engine);

/// The new table follows what it is made from. That of a selection keeps the present condition.
void openAsTable(Workspace& workspace, const Output& output);

}  // namespace warplens::gui
