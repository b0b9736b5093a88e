#pragma once

#include <QWidget>

#include "app/gui/work/session.hpp"

namespace warplens::gui {

class WelcomePage : public QWidget {
  Q_OBJECT

 public:
  explicit WelcomePage(Session& session, QWidget* parent = nullptr);

  void setRecentFiles(const QStringList& paths);

  /// Lights the drop target while files are dragged over the window.
  void setDropping(bool dropping);

 signals:
  void openRequested();
  void folderRequested();
  void fileChosen(const QString& path);

 private:
  QWidget* makeDropTarget();
  QLayout* makeSamples(Session& session);

  QWidget* dropTarget_ = nullptr;
  QWidget* recent_;
};

}  // namespace warplens::gui
