#include "tests/benchmarks/compute/streamed.hpp"

#include <thread>

#include "base/error.hpp"
#include "compute/dedup/dedup.hpp"
#include "compute/display/scatter.hpp"
#include "compute/generate/generate.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/kmeans/kmeans.hpp"
#include "compute/summary/fingerprint.hpp"

namespace warplens::bench {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// Gives all of an answer as a table, so that two can be compared. That is not timed.
using Answer = std::function<Table(const Executor&)>;

struct StreamedWorkload {
  std::string name;
  Dataset (*generate)(const Bench&);
  Answer (*analyse)(const Executor&, const Dataset&);
};

const std::vector<Column>& columnsOf(const Dataset& data) {
  return std::get<Table>(data).columns;
}

Answer answerOf(std::vector<Index> counts) {
  return [counts = std::move(counts)](const Executor& executor) {
    return Table{{{"counts", Array(executor.upload(counts))}}};
  };
}

std::vector<StreamedWorkload> streamedWorkloads() {
  return {
      {"histogram",
       [](const Bench& bench) -> Dataset {
         return generateNormal(bench.executor, bench.scaled(billion), seed);
       },
       [](const Executor& executor, const Dataset& data) {
         return answerOf(histogram(executor, columnsOf(data)[0].values, {.bins = 256}).counts);
       }},
      {"density",
       [](const Bench& bench) -> Dataset {
         return generateBlobs(bench.executor, bench.scaled(billion), 2, 1, 0, seed);
       },
       [](const Executor& executor, const Dataset& data) {
         return answerOf(densityGrid(executor, {columnsOf(data)[0].values, columnsOf(data)[1].values},
                                     {{-4, 4}, {-4, 4}, 1024, 1024})
                             .counts);
       }},
      {"kmeans-10-steps",
       [](const Bench& bench) -> Dataset {
         return generateBlobs(bench.executor, bench.scaled(billion / 10), 2, 16, 10, seed);
       },
       [](const Executor& executor, const Dataset& data) -> Answer {
         return [found = kmeans(executor, columnsOf(data), {.k = 16, .maxIterations = 10, .tolerance = 0})](
                    const Executor& with) {
           return Table{{{"labels", found.clustering.labels},
                         {"inertia", Array(with.upload(std::vector{found.inertia}))}}};
         };
       }},
      {"dedup",
       [](const Bench& bench) -> Dataset {
         return generatePairs(bench.executor, bench.scaled(billion / 4), 20'000, seed);
       },
       [](const Executor& executor, const Dataset& data) -> Answer {
         return [found = dedupTable(executor, std::get<Table>(data), columnsOf(data)[0], columnsOf(data)[1],
                                    {.unordered = true})](const Executor& /*with*/) {
           return Table{{found.kept.columns[0], found.kept.columns[1], {"count", Array(found.occurrences)}}};
         };
       }},
      {"hysteresis",
       [](const Bench& bench) -> Dataset {
         return generatePorous(bench.executor, {701, 900, bench.scaled(719)}, seed);
       },
       [](const Executor& executor, const Dataset& data) -> Answer {
         return [found = hysteresis(executor, std::get<Volume>(data), {.low = 0.55, .high = 0.75})](
                    const Executor& with) { return Table{{{"mask", paintMask(with, found)}}}; };
       }}};
}

Index bytesOf(const Dataset& data) {
  if (const auto* volume = std::get_if<Volume>(&data)) return volume->values.bytes().size();
  return std::ssize(columnsOf(data)) * columnsOf(data)[0].values.bytes().size();
}

/// The longest from asking a run to stop to its end, at eight moments of its `duration`.
double slowestStop(const Executor& executor, const std::function<void(const Executor&)>& run,
                   Milliseconds duration) {
  constexpr int moments = 8;
  Milliseconds slowest{};
  for (int moment = 0; moment < moments; ++moment) {
    const std::stop_source stop;
    std::jthread running([&] {
      try {
        run(executor.watched(stop.get_token()));
        executor.finish();
      } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): it is what was asked for.
      }
    });
    std::this_thread::sleep_for(duration * (moment + 0.5) / moments);
    const auto asked = std::chrono::steady_clock::now();
    stop.request_stop();
    running.join();
    slowest = std::max<Milliseconds>(slowest, std::chrono::steady_clock::now() - asked);
  }
  return slowest.count();
}

nlohmann::ordered_json measureOne(const Bench& bench, const StreamedWorkload& workload, int runs) {
  Dataset data = workload.generate(bench);
  const std::string expected =
      fingerprint(bench.executor, workload.analyse(bench.executor, data)(bench.executor));
  data = toHost(bench.executor, std::move(data));

  const Index budget = bytesOf(data) / 8;
  const bool onGpu = bench.executor.onGpu();
  const Executor executor = onGpu ? bench.executor : bench.executor.inPiecesOf(budget / 10);
  executor.finish();
  cuda::setBudget(budget);
  if (onGpu) cuda::takePeakMemory();
  data = toDevice(executor, std::move(data));
  Answer answer;
  const double time = medianMilliseconds(
      executor, {.reset = [&] { answer = {}; }, .run = [&] { answer = workload.analyse(executor, data); }},
      runs);
  const bool isSame = fingerprint(executor, std::exchange(answer, {})(executor)) == expected;
  const Index peak = onGpu ? cuda::takePeakMemory() : 0;
  const double stop =
      slowestStop(executor, [&](const Executor& with) { workload.analyse(with, data); }, Milliseconds(time));
  cuda::setBudget({});
  return {{"name", workload.name},
          {"input_bytes", bytesOf(data)},
          {"budget_bytes", budget},
          {"peak_bytes", peak},
          {"ms", time},
          {"stop_ms", stop},
          {"answer", isSame && peak <= budget ? "right" : "wrong"}};
}

}  // namespace

double bytesUploadedPerMillisecond(const Bench& bench, int runs) {
  const auto from = bench.executor.allocateShared(bench.scaled(billion));
  const auto to = bench.executor.allocate<std::byte>(from.size());
  const Trial copy{.reset = [] {}, .run = [&] { bench.executor.copy(to.data(), from.data(), from.size()); }};
  return static_cast<double>(from.size()) / medianMilliseconds(bench.executor, copy, runs);
}

void measureStreamed(const Bench& bench, int runs,
                     const std::function<void(const nlohmann::ordered_json&)>& tell) {
  for (const StreamedWorkload& workload : streamedWorkloads()) tell(measureOne(bench, workload, runs));
}

}  // namespace warplens::bench
