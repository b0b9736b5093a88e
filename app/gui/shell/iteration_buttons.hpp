#pragma once

#include <QWidget>

#include "app/gui/work/session.hpp"

class QPushButton;

namespace warplens::gui {

/// Stops k-means and keeps what it has, or takes it one iteration at a time. Both set its "stop-at".
class IterationButtons : public QWidget {
  Q_OBJECT

 public:
  IterationButtons(Session& session, StepId step, QWidget* parent = nullptr);

  void refresh();

 private:
  void takeStep();

  Session* session_;
  StepId step_;
  QPushButton* stop_;
  QPushButton* next_;
  QPushButton* finish_;
};

}  // namespace warplens::gui
