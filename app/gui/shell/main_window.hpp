#pragma once

#include <QMainWindow>

#include "app/gui/import/opener.hpp"
#include "app/gui/projects/project_keeper.hpp"
#include "app/gui/projects/source_finder.hpp"
#include "app/gui/remote/connection_bar.hpp"
#include "app/gui/session/outputs.hpp"

class QStackedWidget;
class QTabWidget;

namespace warplens::widgets {
class ViewPanel;
}  // namespace warplens::widgets

namespace warplens::gui {

class AnalysisPanel;
class BatchBar;
class DataTab;
class StepPage;
class WelcomePage;

/// Lays the parts out, and keeps them in step with the workspace, which must outlive it.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(Workspace& workspace);
  MainWindow(const MainWindow&) = delete;
  MainWindow& operator=(const MainWindow&) = delete;
  ~MainWindow() override;

  [[nodiscard]] Opener& opener() const { return *opener_; }
  [[nodiscard]] ProjectKeeper& keeper() const { return *keeper_; }
  [[nodiscard]] SourceFinder& finder() const { return *finder_; }
  [[nodiscard]] ConnectionBar& connectionBar() const { return *connection_; }

  // What the menus do.
  void exportResult();
  void exportOutput(const Output& output);
  /// Cancels work that lasts; without any, clears the selection.
  void escape();
  void saveViewFigure();
  void saveWindowPicture();
  void saveReport();
  void applyToManyFiles();
  void copyCommand();
  void copyView() const;
  void closeCurrent();
  void showWelcome();

  /// Null while the welcome page is up.
  [[nodiscard]] DataTab* currentTab() const;
  [[nodiscard]] StepPage* stepPage() const;
  [[nodiscard]] QImage picture();

 signals:
  /// Another tab or the welcome page has come up.
  void currentChanged();

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void buildCenter();
  QDockWidget* addDock(const QString& title, Qt::DockWidgetArea area);
  void addTab(NodeId id);
  void removeTab(NodeId id);
  void nameTabs();
  void showSource(NodeId id);
  void followCurrentTab();
  void followSession();
  void showTitle();
  void saveFigureOfChart(NodeId chart);
  void saveFigureOf(widgets::ViewPanel* view);
  [[nodiscard]] DataTab* tabAt(int index) const;
  [[nodiscard]] DataTab* tabOf(NodeId id) const;
  [[nodiscard]] QString suggestedStem(const QString& subject) const;

  Workspace* workspace_;
  widgets::Banner* banner_;
  Opener* opener_;
  ProjectKeeper* keeper_;
  SourceFinder* finder_;
  ConnectionBar* connection_;
  BatchBar* batch_;
  QStackedWidget* pages_;
  WelcomePage* welcome_;
  QTabWidget* tabs_;
  AnalysisPanel* analyses_;
  QDockWidget* dataDock_;
  QDockWidget* stepDock_;
};

}  // namespace warplens::gui
