#include "tests/benchmarks/window/watch.hpp"

#include <QCoreApplication>
#include <QEvent>

namespace warplens::bench {
namespace {

double millisecondsOf(const QElapsedTimer& clock) {
  return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

/// Calls `isEventful` after each round of the event loop, until that has said no for `milliseconds`. Those
/// are counted in ticks, so that one long round does not pass for a quiet spell.
void runUntilQuiet(int milliseconds, const std::function<bool()>& isEventful) {
  int quietTicks = 0;
  QTimer ticker;
  QObject::connect(&ticker, &QTimer::timeout, [&] { ++quietTicks; });
  ticker.start(1);
  while (quietTicks < milliseconds) {
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (isEventful()) quietTicks = 0;
  }
}

}  // namespace

StallWatch::StallWatch() {
  heartbeat_.setTimerType(Qt::PreciseTimer);
  QObject::connect(&heartbeat_, &QTimer::timeout, [this] {
    longest_ = std::max(longest_, millisecondsOf(sinceBeat_));
    sinceBeat_.start();
  });
  heartbeat_.start(1);
  sinceBeat_.start();
}

void waitUntilQuiet(const gui::Jobs& jobs) {
  runUntilQuiet(200, [&] { return !jobs.isIdle(); });
}

RepaintWatch::RepaintWatch(const gui::Jobs& jobs, QList<QWidget*> views)
    : jobs_(&jobs), views_(std::move(views)) {
  for (QWidget* view : views_) view->installEventFilter(this);
}

double RepaintWatch::millisecondsAfter(const std::function<void()>& act) {
  painted_.clear();
  double lastRepaint = 0;
  QElapsedTimer clock;
  clock.start();
  act();
  runUntilQuiet(10, [&] {
    if (!std::exchange(justPainted_, false)) return jobs_->isBusy();
    lastRepaint = millisecondsOf(clock);
    return true;
  });
  for (const QWidget* view : views_) {
    if (!painted_.contains(view))
      throw std::runtime_error(std::string(view->metaObject()->className()) + " did not follow the mouse");
  }
  return lastRepaint;
}

bool RepaintWatch::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Paint) {
    painted_.insert(watched);
    justPainted_ = true;
  }
  return false;
}

}  // namespace warplens::bench
