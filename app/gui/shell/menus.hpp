#pragma once

namespace warplens::gui {

class MainWindow;
class Workspace;

void addMenus(MainWindow& window, Workspace& workspace);

}  // namespace warplens::gui
