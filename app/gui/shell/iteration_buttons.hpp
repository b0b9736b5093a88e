#pragma once

#include <QWidget>

#include "app/gui/session/workspace.hpp"

class QPushButton;

namespace warplens::gui {

/// They stop an iteration and keep what it has, or take it one step at a time. Both set the moment at which
/// it pauses.
class IterationButtons : public QWidget {
  Q_OBJECT

 public:
  IterationButtons(Workspace& workspace, NodeId step, const model::View& view, QWidget* parent = nullptr);

  void refresh();

 private:
  void takeStep();
  void pauseAt(const Json& moment);

  Workspace* workspace_;
  NodeId step_;
  const model::View* view_;
  QPushButton* stop_;
  QPushButton* next_;
  QPushButton* finish_;
};

}  // namespace warplens::gui
