// What a right click offers on a column, and on some rows.

#pragma once

#include "app/gui/session/workspace.hpp"

class QMenu;

namespace warplens::gui {

void addColumnActions(QMenu& menu, Workspace& workspace, NodeId data, const model::ColumnInfo& column);

/// Adds the entries that keep or exclude some rows. `rows` names them, as in "Exclude These Rows".
void addKeepActions(QMenu& menu, Workspace& workspace, NodeId data, const std::string& condition,
                    const QString& rows);
/// Adds those entries, and one that names the rows.
void addRowActions(QMenu& menu, Workspace& workspace, NodeId data, const std::string& condition,
                   const QString& rows);

/// Gives the step that draws a histogram of the column, which is added if there is none.
NodeId histogramOfColumn(Workspace& workspace, NodeId data, const std::string& column);

}  // namespace warplens::gui
