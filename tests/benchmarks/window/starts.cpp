// This program cannot stand in for the real one at its start, since it also loads the engine's libraries.
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QProcess>
#include <QScreen>
#include <QSet>

#include "tests/benchmarks/window/scenes.hpp"
#include "widgets/chrome/colors.hpp"

namespace warplens::bench {
namespace {

double millisecondsUntil(const QStringList& arguments, int pause, const std::function<bool()>& isShown) {
  QProcess program;
  program.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  QElapsedTimer clock;
  clock.start();
  program.start(QCoreApplication::applicationDirPath() + "/warplens", arguments);
  while (!isShown()) {
    if (program.state() == QProcess::NotRunning || clock.hasExpired(60'000))
      throw std::runtime_error("warplens did not show what was waited for");
    program.waitForFinished(pause);
  }
  const auto elapsed = static_cast<double>(clock.elapsed());
  program.terminate();
  program.waitForFinished();
  return elapsed;
}

}  // namespace

void timeStart(const std::string& backend, Timings& timings) {
  QScreen& screen = *QGuiApplication::primaryScreen();
  const auto middleLine = [&] {
    return screen.grabWindow(0, 0, screen.size().height() / 2, screen.size().width(), 1).toImage();
  };
  const QImage before = middleLine();
  const double time = millisecondsUntil({"--backend", QString::fromStdString(backend)}, 1,
                                        [&] { return middleLine() != before; });
  timings.push_back({{"name", "start"}, {"ms", time}});
}

void timeFirstPlots(const std::string& backend, const QString& table, Timings& timings) {
  // The icon has a few of these colours, and only a density plot has many.
  QSet<QRgb> ramp;
  for (int level = 0; level < 256; ++level) ramp << widgets::viridis(level / 255.0);
  const double time = millisecondsUntil({"--backend", QString::fromStdString(backend), table}, 20, [&] {
    const QImage shown = QGuiApplication::primaryScreen()->grabWindow().toImage();
    const std::span pixels(reinterpret_cast<const QRgb*>(shown.bits()), shown.sizeInBytes() / sizeof(QRgb));
    QSet<QRgb> found;
    for (QRgb before = 0; const QRgb pixel : pixels) {
      if (pixel != std::exchange(before, pixel) && ramp.contains(pixel)) found << pixel;
    }
    return found.size() > 30;
  });
  timings.push_back({{"name", "first-plots"}, {"ms", time}});
}

}  // namespace warplens::bench
