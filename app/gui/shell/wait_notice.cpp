#include "app/gui/shell/wait_notice.hpp"

#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

WaitNotice::WaitNotice(Jobs& jobs, model::NodeId step, QWidget* parent) : QLabel(parent) {
  setWordWrap(true);
  const auto refresh = [this, &jobs, step] {
    const Job* job = jobs.jobOf(step);
    const std::string left = job != nullptr ? job->forecast.timeLeft() : "";
    if (!left.empty())
      setText(tr("This will take %1 more. To stop it, press Cancel below.").arg(widgets::toQt(left)));
    setVisible(!left.empty());
  };
  connect(&jobs.engine(), &EngineLink::progressed, this, refresh);
  connect(&jobs, &Jobs::activityChanged, this, refresh);
  refresh();
}

}  // namespace warplens::gui
