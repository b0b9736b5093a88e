#pragma once

#include <QProgressDialog>

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// Keeps the user's hands off the window while views draw for a figure, and lets them cancel that.
class DrawingWait {
 public:
  /// With a number of `parts`, it shows how many are done.
  DrawingWait(Jobs& jobs, QWidget* window, const QString& text, int parts = 0);

  /// Runs the event loop until all work is done. False if it was cancelled, or the engine has stopped.
  [[nodiscard]] bool untilDrawn();
  void advance() { dialog_.setValue(++done_); }

 private:
  Jobs* jobs_;
  QProgressDialog dialog_;
  int done_ = 0;
};

}  // namespace warplens::gui
