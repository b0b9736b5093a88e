#pragma once

#include "app/gui/tabs/data_tab.hpp"

namespace warplens::gui {

/// Asks what goes in a report and where to save it. It brings each tab up in turn to draw its views.
void saveReport(Workspace& workspace, const QList<DataTab*>& tabs, const DataTab& current,
                const QString& suggestedStem);

}  // namespace warplens::gui
