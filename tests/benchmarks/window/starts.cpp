// This program cannot stand in for the real one at its start, since it also loads the engine's libraries.
#include <QElapsedTimer>
#include <QGuiApplication>
#include <QProcess>
#include <QScreen>

#include "tests/benchmarks/window/scenes.hpp"
#include "widgets/plots/density_image.hpp"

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
  // Only the fullest cell of a density plot has this colour.
  const QRgb peak = widgets::Coloring::ramp().back().rgb();
  const double time = millisecondsUntil({"--backend", QString::fromStdString(backend), table}, 20, [&] {
    const QImage shown = QGuiApplication::primaryScreen()->grabWindow().toImage();
    const std::span pixels(reinterpret_cast<const QRgb*>(shown.bits()), shown.sizeInBytes() / sizeof(QRgb));
    return std::ranges::find(pixels, peak) != pixels.end();
  });
  timings.push_back({{"name", "first-plots"}, {"ms", time}});
}

}  // namespace warplens::bench
