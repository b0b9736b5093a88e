// Times whole steps on the ranks that mpiexec starts, and counts the bytes that they exchange.
#include <CLI/CLI.hpp>

#include <iostream>

#include "app/analyses/registry.hpp"
#include "app/engine/graph/batch.hpp"
#include "app/engine/runtime/machine_share.hpp"
#include "app/model/edits.hpp"
#include "app/shard_program/mpi_session.hpp"
#include "compute/backend/thread_limit.hpp"

namespace warplens::bench {
namespace {

using model::Json;

struct Workload {
  std::string name;
  Json data;
  std::string analysis;
  /// They are written as on the command line.
  std::map<std::string, std::string> options;
  /// The step reads the scan's mask, whose making is not timed.
  bool readsMask = false;
};

std::vector<Workload> workloads(double scale) {
  const auto table = [&](const char* kind, double rows, Json more = Json::object()) {
    more.update({{"kind", kind}, {"rows", std::llround(rows * scale)}});
    return more;
  };
  const Json blobs = table("blobs", 5e7);
  const Json pairs = table("pairs", 2.5e7, {{"ids", 10'000}});
  const Json wide = table("uniform", 5e6, {{"dimensions", 8}});
  const Index side = std::llround(600 * std::cbrt(scale));
  const Json scan{{"kind", "porous"}, {"shape", {side, side, side}}};
  const std::map<std::string, std::string> thresholds{{"low", "0.45"}, {"high", "0.7"}};
  return {{"histogram", table("normal", 5e8), "histogram", {{"bins", "256"}}},
          {"kmeans",
           blobs,
           "kmeans",
           {{"k", "16"}, {"restarts", "1"}, {"max-iterations", "20"}, {"tolerance", "0"}}},
          {"hysteresis", scan, "hysteresis", thresholds},
          {"summary", blobs, "summary"},
          {"derive", blobs, "derive", {{"name", "centred"}, {"expression", "x - mean(x)"}}},
          {"pca", wide, "pca"},
          {"pearson", wide, "correlate"},
          {"spearman", wide, "correlate", {{"method", "spearman"}}},
          {"compare", blobs, "compare", {{"a", "x > 0"}}},
          {"match", table("bits", 5e6), "match", {{"template-row", "1"}}},
          {"shrink", wide, "shrink", {{"along", "columns"}, {"threshold", "median"}}},
          {"group-few", pairs, "group", {{"by", "id1"}}},
          {"group-many", pairs, "group", {{"by", "id1,id2"}}},
          {"dedup", pairs, "dedup"},
          {"sort", pairs, "sort", {{"column", "id1"}}},
          {"join", pairs, "join", {{"on", "id1,id2"}, {"repeats", "first"}}},
          {"gaussian", scan, "prepare", {{"gaussian", "2"}}},
          {"volume-kmeans", scan, "kmeans", {{"k", "3"}}},
          {"vote", scan, "hysteresis", {{"low", "0.45"}, {"high", "0.7"}, {"mode", "vote"}}},
          {"objects", scan, "components", thresholds},
          {"morph", scan, "morph", {{"radius", "3"}}, true},
          {"distance", scan, "distance", {}, true},
          {"mesh", scan, "mesh", {{"smooth", "0"}}, true}};
}

Json parametersOf(const Workload& workload, const model::Descriptor& analysis) {
  Json parameters = Json::object();
  for (const model::Field& field : model::fieldsWithFeeders(analysis)) {
    if (workload.options.contains(field.id))
      parameters[field.id] = model::parseField(field, workload.options.at(field.id));
  }
  if (parameters.size() != workload.options.size()) throw Error(workload.name + " has an unknown option");
  return parameters;
}

void measure(const Workload& workload, const model::BackendSettings& settings, int runs,
             const Shards& shards) {
  const model::Descriptor& analysis = model::findAnalysis(workload.analysis);
  model::Document input;
  const model::NodeId data = input.add({.name = "data", .parameters = workload.data});
  std::vector<model::Port> held{{data}};
  if (analysis.otherTableInput() != nullptr) {
    Json other = workload.data;
    other["seed"] = 7;
    held.push_back({input.add({.name = "other", .parameters = other})});
  }
  if (workload.readsMask)
    held.push_back({addStep(input, data, model::findAnalysis("hysteresis"), {{"low", 0.45}, {"high", 0.7}})});
  model::Document whole = input;
  const model::NodeId step = addStep(whole, data, analysis, parametersOf(workload, analysis),
                                     workload.readsMask ? held.back().node : data);
  if (const model::Input* other = analysis.otherTableInput())
    whole.change(step, [&](model::Node& node) { node.inputs[other->id] = held.back(); });

  engine::Batch batch(settings, {}, {}, shards);
  std::vector<double> times;
  Index bytes = 0;
  for (int run = 0; run < runs; ++run) {
    batch.compute(input, held);  // This lets go of the last run's result.
    const Index before = shards.sum(Shards::bytesSent());
    const auto start = std::chrono::steady_clock::now();
    batch.compute(whole, {{step}});
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    bytes = shards.sum(Shards::bytesSent()) - before;
    std::ignore = batch.result(step);
  }
  std::ranges::sort(times);
  if (!shards.isFirst()) return;
  const Json line{{"name", workload.name},
                  {"shards", shards.count()},
                  {"milliseconds", std::round(times[times.size() / 2] * 10) / 10},
                  {"exchanged", bytes},
                  {"report", std::hash<std::string>{}(model::toString(batch.result(step).result.report))}};
  std::cout << model::toString(line) << '\n' << std::flush;
}

int run(int argc, char** argv) {
  std::vector<std::string> names;
  model::BackendSettings settings{"cpu"};
  double scale = 1;
  int runs = 3;
  CLI::App app("Times steps on shards of one thread each. Start it with mpiexec -n N.");
  app.add_option("names", names, "The workloads; all by default");
  app.add_option("--backend", settings.backend, "cpu or cuda");
  app.add_option("--scale", scale, "A factor for the size of the data");
  app.add_option("--runs", runs, "The time is the median of so many")->check(CLI::PositiveNumber);
  CLI11_PARSE(app, argc, argv);

  model::installCatalogue(analyses::makeCatalogue());
  cpu::limitThreads(1);
  const engine::MpiSession session;
  settings = engine::shareGpus(settings, session.shards());
  engine::configureGpu(settings);
  int status = 0;
  for (const Workload& workload : workloads(scale)) {
    try {
      if (names.empty() || std::ranges::count(names, workload.name) > 0)
        measure(workload, settings, runs, session.shards());
    } catch (const Error& error) {
      std::cerr << workload.name << ": " << error.what() << '\n';
      status = 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace warplens::bench

int main(int argc, char** argv) {
  try {
    return warplens::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
