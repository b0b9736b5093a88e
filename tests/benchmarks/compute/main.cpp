// warplens-bench: times the analyses through their public calls, and checks each answer.
#include <CLI/CLI.hpp>
#include <fnmatch.h>
#include <nlohmann/json.hpp>

#include <format>
#include <iostream>

#include "tests/benchmarks/compute/streamed.hpp"

namespace warplens::bench {
namespace {

struct Options {
  std::vector<std::string> patterns{"*"};
  std::string backend = "auto";
  double scale = 1;
  int runs = 7;
  bool unchecked = false;
  bool streamed = false;
  bool json = false;
};

/// Counts those read and those written.
double bytesCopiedPerMillisecond(const Bench& bench, int runs) {
  const auto from = bench.executor.filled<std::byte>(bench.scaled(4 * billion), 1);
  const auto to = bench.executor.allocate<std::byte>(from.size());
  const Trial copy{.reset = [] {}, .run = [&] { bench.executor.copy(to.data(), from.data(), from.size()); }};
  return 2 * static_cast<double>(from.size()) / medianMilliseconds(bench.executor, copy, runs);
}

Workloads chosenWorkloads(const std::vector<std::string>& patterns) {
  Workloads chosen;
  for (const auto list : {countingWorkloads, kmeansWorkloads, neighborWorkloads, dedupWorkloads, rowWorkloads,
                          sumWorkloads, tableWorkloads, relationWorkloads, volumeWorkloads}) {
    std::ranges::copy_if(list(), std::back_inserter(chosen), [&](const Workload& workload) {
      return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), workload.name.c_str(), 0) == 0;
      });
    });
  }
  if (chosen.empty()) throw std::runtime_error("no workload has such a name; ./dev bench times them all");
  return chosen;
}

nlohmann::ordered_json measure(const Bench& bench, const Workload& workload, const Options& options,
                               double bandwidth) {
  const Trial trial = workload.prepare(bench);
  const bool onGpu = bench.executor.onGpu();
  bench.executor.finish();
  const Index inputBytes = onGpu ? cuda::memoryInUse() : 0;
  if (onGpu) cuda::takePeakMemory();
  const double time = medianMilliseconds(bench.executor, trial, options.runs);
  const double floor = trial.bytes > 0 ? static_cast<double>(trial.bytes) / bandwidth : notANumber;
  nlohmann::ordered_json row{
      {"name", workload.name}, {"ms", time}, {"floor_ms", floor}, {"ratio", time / floor}};
  if (onGpu) row["working_bytes"] = std::max<Index>(0, cuda::takePeakMemory() - inputBytes);
  row["answer"] = "unchecked";
  if (!options.unchecked) row["answer"] = trial.isRight() ? "right" : "wrong";
  return row;
}

void printRow(const nlohmann::ordered_json& row) {
  const auto cell = [&](const char* key) {
    return std::isnan(row[key].get<double>()) ? "" : std::format("{:.3f}", row[key].get<double>());
  };
  std::cout << std::format("{:24}{:>11}{:>11}{:>9}  {}\n", row["name"].get<std::string>(), cell("ms"),
                           cell("floor_ms"), cell("ratio"), row["answer"].get<std::string>())
            << std::flush;
}

int statusOf(const nlohmann::ordered_json& rows) {
  return std::ranges::any_of(rows, [](const auto& row) { return row["answer"] == "wrong"; }) ? 1 : 0;
}

int runStreamed(const Bench& bench, const std::string& device, const Options& options) {
  const double bandwidth = bytesUploadedPerMillisecond(bench, options.runs);
  if (!options.json) {
    std::cout << std::format("{}, uploading {:.1f} GB/s\n{:16}{:>10}{:>10}{:>10}{:>10}{:>10}{:>10}  answer\n",
                             device, bandwidth / 1e6, "workload", "input MB", "budget MB", "peak MB", "ms",
                             "upload ms", "stop ms");
  }
  nlohmann::ordered_json rows;
  measureStreamed(bench, options.runs, [&](nlohmann::ordered_json row) {
    const auto number = [&](const char* key) { return row[key].get<double>(); };
    row["upload_ms"] = number("input_bytes") / bandwidth;
    rows.push_back(row);
    if (options.json) return;
    std::cout << std::format("{:16}{:10.0f}{:10.0f}{:10.0f}{:10.1f}{:10.1f}{:10.1f}  {}\n",
                             row["name"].get<std::string>(), number("input_bytes") / 1e6,
                             number("budget_bytes") / 1e6, number("peak_bytes") / 1e6, number("ms"),
                             number("upload_ms"), number("stop_ms"), row["answer"].get<std::string>())
              << std::flush;
  });
  if (options.json) {
    std::cout << nlohmann::ordered_json{{"device", device},
                                        {"upload_gb_per_s", bandwidth / 1e6},
                                        {"workloads", rows}}
                     .dump(2)
              << '\n';
  }
  return statusOf(rows);
}

int run(const Options& options) {
  const Workloads workloads = chosenWorkloads(options.patterns);
  const bool onGpu = options.backend == "cuda" || (options.backend == "auto" && cuda::gpu().usable());
  const Bench bench{Executor(onGpu ? Device::cuda : Device::cpu), options.scale};
  const std::string device = onGpu ? cuda::gpu().name : std::format("CPU, {} threads", cpu::threadCount());
  if (options.streamed) return runStreamed(bench, device, options);
  const double bandwidth = bytesCopiedPerMillisecond(bench, options.runs);
  if (!options.json) {
    std::cout << std::format("{}, copying {:.0f} GB/s\n{:24}{:>11}{:>11}{:>9}  answer\n", device,
                             bandwidth / 1e6, "workload", "ms", "floor", "ratio");
  }
  nlohmann::ordered_json rows;
  for (const Workload& workload : workloads) {
    rows.push_back(measure(bench, workload, options, bandwidth));
    if (!options.json) printRow(rows.back());
  }
  if (options.json) {
    const nlohmann::ordered_json report{{"device", device},
                                        {"copy_gb_per_s", bandwidth / 1e6},
                                        {"scale", options.scale},
                                        {"workloads", rows}};
    std::cout << report.dump(2) << '\n';
  }
  return statusOf(rows);
}

}  // namespace
}  // namespace warplens::bench

int main(int argc, char** argv) {
  try {
    warplens::bench::Options options;
    CLI::App app("Times WarpLens's analyses on generated data, and checks each answer");
    app.add_option("NAME", options.patterns,
                   "The workloads, such as histogram or 'kmeans-*'; all by default");
    app.add_option("--backend", options.backend)->check(CLI::IsMember({"auto", "cuda", "cpu"}));
    app.add_option("--scale", options.scale, "Multiplies the size of every input")
        ->check(CLI::PositiveNumber);
    app.add_option("--runs", options.runs, "How many timed runs give each median")
        ->check(CLI::PositiveNumber);
    app.add_flag("--no-check", options.unchecked, "Skip the checks, which take longer than the runs");
    app.add_flag("--streamed", options.streamed,
                 "Time five analyses with a GPU budget of an eighth of their input");
    app.add_flag("--json", options.json, "Print one JSON object");
    CLI11_PARSE(app, argc, argv);
    return warplens::bench::run(options);
  } catch (const std::exception& error) {
    std::cerr << "warplens-bench: " << error.what() << '\n';
    return 1;
  }
}
