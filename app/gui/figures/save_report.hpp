#pragma once

#include "app/gui/tabs/data_tab.hpp"

namespace warplens::gui {

/// Brings each tab up in turn to draw its views, and writes a report of them all.
void saveReport(Workspace& workspace, const QList<DataTab*>& tabs, const QString& title,
                const std::filesystem::path& path);

}  // namespace warplens::gui
