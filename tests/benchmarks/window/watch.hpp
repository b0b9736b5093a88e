// Stopwatches on the real window.
#pragma once

#include <QElapsedTimer>
#include <QSet>
#include <QTimer>
#include <QWidget>

#include "app/gui/jobs/jobs.hpp"

namespace warplens::bench {

/// The longest that the UI thread went without serving its event loop, while this lived.
class StallWatch {
 public:
  StallWatch();

  [[nodiscard]] double longestMilliseconds() const { return longest_; }

 private:
  QTimer heartbeat_;
  QElapsedTimer sinceBeat_;
  double longest_ = 0;
};

/// Runs the event loop until no job has run for a while, and so until all that follows from one is drawn.
void waitUntilQuiet(const gui::Jobs& jobs);

class RepaintWatch : public QObject {
 public:
  RepaintWatch(const gui::Jobs& jobs, QList<QWidget*> views);

  /// From the start of `act` until the last repaint of the views that follows from it has gone to the screen.
  /// Throws if one of them was never repainted.
  double millisecondsAfter(const std::function<void()>& act);

  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  const gui::Jobs* jobs_;
  QList<QWidget*> views_;
  QSet<const QObject*> painted_;
  bool justPainted_ = false;
};

}  // namespace warplens::bench
