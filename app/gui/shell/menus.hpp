#pragma once

namespace warplens::gui {

class MainWindow;
class Session;

void addMenus(MainWindow& window, Session& session);

/// Applies the theme that was last chosen in the View menu.
void restoreTheme();

}  // namespace warplens::gui
