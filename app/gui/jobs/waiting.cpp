#include "app/gui/jobs/waiting.hpp"

#include <QEventLoop>
#include <QTimer>

namespace warplens::gui {

void waitUntilQuiet(const Jobs& jobs, std::chrono::milliseconds turn, const std::function<bool()>& gaveUp) {
  QEventLoop loop;
  QTimer poll;
  int idleTurns = 0;
  QObject::connect(&jobs, &Jobs::activityChanged, &loop, [&] { idleTurns = 0; });
  QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
    idleTurns = jobs.isIdle() ? idleTurns + 1 : 0;
    if (idleTurns == 3 || (gaveUp && gaveUp())) loop.quit();
  });
  poll.start(turn);
  loop.exec();
}

}  // namespace warplens::gui
