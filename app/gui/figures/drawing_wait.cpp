#include "app/gui/figures/drawing_wait.hpp"

#include <QMessageBox>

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
  if (jobs_->engine().link().phase != LinkState::Phase::offline) return !dialog_.wasCanceled();
  // The views would show earlier results beside the present settings.
  dialog_.hide();
  QMessageBox::information(dialog_.parentWidget(), "WarpLens",
                           QObject::tr("The views cannot be drawn until the server is connected."));
  return false;
}

}  // namespace warplens::gui
