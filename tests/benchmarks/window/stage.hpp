#pragma once

#include <QTest>
#include <QWindow>

#include "app/gui/shell/main_window.hpp"
#include "tests/benchmarks/window/scenes.hpp"
#include "tests/benchmarks/window/watch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::bench {

inline constexpr int eventsPerGesture = 40;

/// The real window, at 1920 x 1080. Events enter it as those of the window system do.
class Stage {
 public:
  Stage(const Setup& setup, Timings& timings)
      : workspace({setup.backend}, setup.remote), window(workspace), timings_(&timings) {
    const auto fail = [this](const gui::Failure& failure) { failure_ = failure.message; };
    QObject::connect(&workspace, &gui::Workspace::failed, fail);
    QObject::connect(&workspace.loader(), &gui::Loader::openFailed,
                     [fail](const auto&, const gui::Failure& failure) { fail(failure); });
    window.resize(1920, 1080);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window)) throw std::runtime_error("the window did not come up");
    settle();
  }

  void settle() {
    waitUntilQuiet(workspace.jobs());
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

  template <class View>
  [[nodiscard]] QList<QWidget*> views() const {
    QList<QWidget*> found;
    for (View* view : window.findChildren<View*>()) {
      if (view->isVisible()) found << view;
    }
    return found;
  }

  void record(const std::string& name, double milliseconds) {
    timings_->push_back({{"name", name}, {"ms", milliseconds}});
  }

  void timeStall(const std::string& name, const std::function<void()>& start) {
    const StallWatch stalls;
    start();
    settle();
    record(name, stalls.longestMilliseconds());
  }

  void timeEvents(const std::string& name, const QList<QWidget*>& linked,
                  const std::function<void(int)>& send) {
    RepaintWatch repaints(workspace.jobs(), linked);
    const StallWatch stalls;
    std::vector<double> times(eventsPerGesture);
    const Index bytesBefore = workspace.jobs().engine().traffic().receivedBytes;
    for (int event = 0; event < eventsPerGesture; ++event)
      times[event] = repaints.millisecondsAfter([&] { send(event); });
    std::ranges::sort(times);
    record(name, times[eventsPerGesture * 95 / 100 - 1]);
    timings_->back()["median_ms"] = times[eventsPerGesture / 2];
    timings_->back()["stall_ms"] = stalls.longestMilliseconds();
    if (const Index bytes = workspace.jobs().engine().traffic().receivedBytes - bytesBefore; bytes > 0)
      timings_->back()["kilobytes"] = static_cast<double>(bytes) / eventsPerGesture / 1000;
  }

  /// Moves by `step` at each event.
  void timeDrag(const std::string& name, const QList<QWidget*>& linked, const QWidget& within, QPoint from,
                QPoint step, Qt::KeyboardModifiers modifiers = {}) {
    const auto send = [&](QTest::MouseAction action, Qt::MouseButton button, int steps) {
      QTest::mouseEvent(action, window.windowHandle(), button, modifiers,
                        within.mapTo(&window, from + step * steps), 0);
    };
    constexpr int lead = 4;  // Until then it might be a click.
    send(QTest::MousePress, Qt::LeftButton, 0);
    send(QTest::MouseMove, Qt::NoButton, lead);
    QTest::qWait(300);
    timeEvents(name, linked, [&](int event) { send(QTest::MouseMove, Qt::NoButton, lead + 1 + event); });
    send(QTest::MouseRelease, Qt::LeftButton, lead + eventsPerGesture);
    settle();
  }

  gui::Workspace workspace;
  gui::MainWindow window;
  test::ScratchFolder folder;

 private:
  Timings* timings_;
  std::string failure_;
};

}  // namespace warplens::bench
