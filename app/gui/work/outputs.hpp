// The data that a user can take away. Each is of the settings of this moment, even if those are not computed
// yet.
#pragma once

#include "app/gui/work/session.hpp"
#include "app/project/catalogue.hpp"

namespace warplens::gui {

struct Output {
  project::Origin recipe;
  /// What it is called after the source's name, such as "selection".
  std::string subject;
  DataKind kind = DataKind::table;
  /// Why it must not be made now; usually empty.
  QString obstacle;
  /// What has been computed for it, so that it is not computed again if its source is closed meanwhile.
  std::vector<std::shared_ptr<const void>> held;
};

/// Of a step that adds columns, this is the table with those of every step.
Output resultOutput(const Session& session, StepId step);
Output extraOutput(const Session& session, StepId step, const project::Analysis::Extra& extra);
/// With the columns that steps have added.
Output tableOutput(const Session& session, SourceId source);
Output selectionOutput(const Session& session, SourceId source);
/// Gives the same mask or surface for just the selected objects, if some but not all are selected.
std::optional<Output> narrowedToSelectedObjects(const Session& session, const Output& output);

/// Tells the user of the obstacle, if there is one.
[[nodiscard]] bool refuse(Session& session, const Output& output);
void write(Session& session, const Output& output, const std::filesystem::path& path);
void openAsTable(Session& session, const Output& output);

}  // namespace warplens::gui
