#include "app/gui/figures/drawing_wait.hpp"

#include <QEventLoop>

namespace warplens::gui {

DrawingWait::DrawingWait(Jobs& jobs, QWidget* window, const QString& text, int parts)
    : jobs_(&jobs), dialog_(text, QObject::tr("Cancel"), 0, parts, window) {
  dialog_.setWindowTitle("WarpLens");
  dialog_.setWindowModality(Qt::WindowModal);
  dialog_.setAutoReset(false);
  dialog_.show();
  QObject::connect(jobs_, &Jobs::deviceLost, &dialog_, &QProgressDialog::cancel);
}

// An answer can change the layout, which asks for another, so one idle moment is not enough.
bool DrawingWait::untilDrawn() {
  QEventLoop loop;
  QTimer poll;
  int idleTurns = 0;
  QObject::connect(jobs_, &Jobs::activityChanged, &loop, [&] { idleTurns = 0; });
  QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
    idleTurns = jobs_->isIdle() ? idleTurns + 1 : 0;
    if (idleTurns == 3 || dialog_.wasCanceled()) loop.quit();
  });
  poll.start(4);
  loop.exec();
  return !dialog_.wasCanceled();
}

}  // namespace warplens::gui
