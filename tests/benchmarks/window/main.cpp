// warplens-window-bench: times the real window, from a mouse event to the repaint of every linked view.
#include <QCommandLineParser>
#include <format>
#include <iostream>

#include "app/engine/runtime/backend.hpp"
#include "app/gui/application.hpp"
#include "tests/benchmarks/window/scenes.hpp"
#include "tests/support/scratch_folder.hpp"

namespace warplens::bench {
namespace {

void printTimings(const Timings& timings) {
  std::cout << std::format("{:24}{:>9}{:>9}{:>9}{:>12}\n", "milliseconds", "time", "median", "stall",
                           "kB a frame");
  for (const Timings& row : timings) {
    const auto cell = [&](const char* key) {
      return row.contains(key) ? std::format("{:.1f}", row[key].get<double>()) : "";
    };
    std::cout << std::format("{:24}{:>9}{:>9}{:>9}{:>12}\n", row["name"].get<std::string>(), cell("ms"),
                             cell("median_ms"), cell("stall_ms"), cell("kilobytes"));
  }
}

void run() {
  QCommandLineParser parser;
  parser.addHelpOption();
  parser.addOptions({{"backend", "auto, cuda or cpu", "NAME", "auto"},
                     {"remote", "Compute on this server, which must have the same files", "HOST"},
                     {"scale", "Multiplies the size of every input", "FACTOR", "1"},
                     {"open", "Time only the first plots of this table", "FILE"},
                     {"json", "Print one JSON object"}});
  parser.addPositionalArgument(
      "SCENE", "start, volume, 1e8, 1e9, awkward, compare, hdbscan or file; all by default", "[SCENE...]");
  parser.process(QCoreApplication::arguments());
  const std::string backend = parser.value("backend").toStdString();
  const Setup setup{backend, {parser.value("remote").toStdString()}};
  const QStringList scenes = parser.positionalArguments();

  const double scale = parser.value("scale").toDouble();
  if (!std::isnormal(scale) || scale < 0) throw std::runtime_error("the scale must be a number above zero");
  const auto scaled = [&](double size) { return std::max<Index>(1, std::llround(size * scale)); };
  const auto wanted = [&](const char* scene) {
    return scenes.isEmpty() ? !parser.isSet("open") : scenes.contains(scene);
  };
  Timings timings;
  if (parser.isSet("open")) timeFirstPlots(backend, parser.value("open"), timings);
  if (wanted("start")) timeStart(backend, timings);
  if (wanted("volume")) timeVolume(setup, {701, 900, scaled(719)}, timings);
  if (wanted("1e8")) timeTable(setup, scaled(1e8), "-1e8", timings);
  if (wanted("1e9")) timeTable(setup, scaled(1e9), "-1e9", timings);
  if (wanted("awkward")) timeAwkwardTable(setup, scaled(1e8), timings);
  if (wanted("compare")) timeComparing(setup, scaled(1e8), timings);
  if (wanted("hdbscan")) timeDensityClusters(setup, scaled(1e7), timings);
  if (wanted("file")) timeTableFile(setup, scaled(5e6), timings);
  if (timings.empty()) throw std::runtime_error("no scene has such a name");

  if (!parser.isSet("json")) {
    printTimings(timings);
    return;
  }
  const std::string device = engine::describeBackend({backend}, engine::makeExecutor({backend}));
  std::cout << Timings{{"device", device}, {"scale", scale}, {"workloads", timings}}.dump(2) << '\n';
}

}  // namespace
}  // namespace warplens::bench

int main(int argc, char** argv) {
  try {
    const warplens::test::ScratchFolder home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) qputenv(variable, home.path().c_str());
    const auto application = warplens::gui::createApplication(argc, argv);
    warplens::bench::run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "warplens-window-bench: " << error.what() << '\n';
    return 1;
  }
}
