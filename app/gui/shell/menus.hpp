#pragma once

namespace warplens::gui {

class MainWindow;
class Session;

void addMenus(MainWindow& window, Session& session);

}  // namespace warplens::gui
