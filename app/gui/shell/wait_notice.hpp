#pragma once

#include <QLabel>

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// It shows while a step's run has minutes to go.
class WaitNotice : public QLabel {
  Q_OBJECT

 public:
  WaitNotice(Jobs& jobs, model::NodeId step, QWidget* parent);
};

}  // namespace warplens::gui
