// What a right click offers on a column, and on some rows.

#pragma once

#include "app/gui/session/workspace.hpp"

class QMenu;

namespace warplens::gui {

void addColumnActions(QMenu& menu, Workspace& workspace, NodeId data, const model::ColumnInfo& column);

/// `rows` names them in the entries, as in "Exclude These Rows".
void addRowActions(QMenu& menu, Workspace& workspace, NodeId data, const std::string& condition,
                   const QString& rows);

/// Gives the step that draws a histogram of the column, which is added if there is none.
NodeId histogramOfColumn(Workspace& workspace, NodeId data, const std::string& column);

}  // namespace warplens::gui
