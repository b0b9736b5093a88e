#include "app/gui/figures/drawing_wait.hpp"

#include "app/gui/jobs/waiting.hpp"

namespace warplens::gui {

DrawingWait::DrawingWait(Jobs& jobs, QWidget* window, const QString& text, int parts)
    : jobs_(&jobs), dialog_(text, QObject::tr("Cancel"), 0, parts, window) {
  dialog_.setWindowTitle("WarpLens");
  dialog_.setWindowModality(Qt::WindowModal);
  dialog_.setAutoReset(false);
  dialog_.show();
  QObject::connect(&jobs.engine(), &EngineLink::ended, &dialog_, &QProgressDialog::cancel);
}

bool DrawingWait::untilDrawn() {
  waitUntilQuiet(*jobs_, std::chrono::milliseconds(4), [this] { return dialog_.wasCanceled(); });
  return !dialog_.wasCanceled();
}

}  // namespace warplens::gui
