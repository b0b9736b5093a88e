#include <unistd.h>

#include <format>

#include "app/cli/commands.hpp"
#include "app/engine/replay/collector.hpp"
#include "app/engine/replay/pool.hpp"
#include "app/engine/replay/support.hpp"
#include "app/io/basics/errors.hpp"
#include "app/model/stand_ins.hpp"
#include "base/format.hpp"

namespace warplens::cli {
namespace {

model::Document withThresholds(model::Document document, const Request& request, Runner& runner) {
  const model::Document saved = document;
  const auto chosenBy = [&](model::NodeId step) {
    model::Json chosen;
    runner.compute([&](engine::Batch& batch) {
      batch.compute(saved, {{step}});
      chosen = io::naming("cannot find the thresholds of the project's own file",
                          [&] { return batch.result(step).info->chosen; });
    });
    return chosen;
  };
  for (const model::Node& source : engine::replayedSources(saved, request.replay)) {
    if (request.thresholds == "fixed") document = withFixedThresholds(document, source.id, chosenBy);
    if (request.thresholds == "suggested") document = withSuggestedThresholds(document, source.id);
  }
  return document;
}

/// It makes the tables that a batch in the window does.
class Pooling {
 public:
  Pooling(const model::Document& document, const Request& request, const engine::Replay& replay,
          const Shards& shards)
      : replay_(&replay),
        ownsParts_(shards.isFirst()),
        collector_(document, engine::replayedSources(document, request.replay).front().id, request.poolsRows),
        inputs_(request.replay.inputs),
        names_(model::namesOfInputs(inputs_)),
        parts_(request.replay.folder / std::format(".parts-{}", shards.broadcast(getpid()))) {
    if (!ownsParts_) return;
    replay.removeEarlier(model::perFileName);
    for (const std::string& table : collector_.pooledNames())
      replay.removeEarlier(engine::pooledFileName(table));
    io::naming("cannot make " + parts_.string(), [&] { create_directory(parts_); });
  }
  Pooling(const Pooling&) = delete;
  Pooling& operator=(const Pooling&) = delete;
  ~Pooling() {
    std::error_code ignored;
    if (ownsParts_) remove_all(parts_, ignored);
  }

  /// Takes the next input, which the batch has computed with that outcome.
  void take(engine::Batch& batch, engine::ReplayOutcome& outcome) {
    const std::size_t at = files_.size();
    files_.push_back(collector_.collect(batch, inputs_[at], names_[at], parts_ / std::to_string(at)));
    if (outcome.errors.empty()) outcome.errors = files_.back().errors;
    written_.insert(outcome.files.begin(), outcome.files.end());
  }

  [[nodiscard]] model::BatchTables write(const std::stop_token& stop) const {
    return engine::writeBatchTables(
        Executor(Device::cpu).watched(stop), files_, [&](const std::string& name) {
          // The results of an input that is called "pooled" have such names too.
          const auto pathOf = [&](const std::string& stem) { return replay_->outputPath(stem + ".csv"); };
          return pathOf(engine::numberedIf(std::filesystem::path(name).stem(), [&](const std::string& stem) {
            return written_.contains(pathOf(stem));
          }));
        });
  }

 private:
  const engine::Replay* replay_;
  bool ownsParts_;
  engine::Collector collector_;
  io::Paths inputs_;
  std::vector<std::string> names_;
  std::filesystem::path parts_;
  std::vector<model::FileResults> files_;
  std::set<std::filesystem::path> written_;
};

}  // namespace

ExitStatus replay(const Request& request, Runner& runner) {
  model::Project project = request.projectText
                               ? model::parseProject(*request.projectText, request.projectFile)
                               : model::readProject(request.projectFile);
  // A project never makes a connection by itself, but it may have been copied to its server.
  if (!project.remote.host.empty() && request.remote.host.empty()) {
    runner.tell(std::format(
        "note: this project's files are on {0}, and are looked for here; to run it there, add --remote {0}",
        project.remote.host));
  }
  project.document = withThresholds(project.document, request, runner);
  const engine::Replay replay(project, request.replay);
  runner.shards().onFirst([&] {
    io::naming("cannot make " + request.replay.folder.string(),
               [&] { create_directories(request.replay.folder); });
    replay.removeSummary();
  });
  std::optional<Pooling> pooling;
  if (!request.replay.inputs.empty() && !request.replay.step)
    pooling.emplace(project.document, request, replay, runner.shards());
  std::vector<engine::ReplayOutcome> outcomes;
  model::TextGrid lines;
  model::Json inputs = model::Json::array();
  ExitStatus status = ExitStatus::done;
  for (const engine::ReplayTask& task : replay.tasks()) {
    engine::ReplayOutcome& outcome = outcomes.emplace_back();
    runner.compute([&](engine::Batch& batch) {
      outcome = replay.run(batch, task);
      if (pooling) pooling->take(batch, outcome);
    });
    for (const std::string& note : outcome.notes) runner.tell("note: " + note);
    for (const std::string& error : outcome.errors) runner.tell(error);
    if (!outcome.errors.empty()) status = ExitStatus::failed;
    const char* word = outcome.errors.empty() ? "ok" : "failed";
    lines.push_back({outcome.input, word, formatCount(std::ssize(outcome.files), "file")});
    inputs.push_back({{"input", outcome.input},
                      {"status", word},
                      {"errors", outcome.errors},
                      {"notes", outcome.notes},
                      {"files", outcome.files},
                      {"results", outcome.results}});
  }

  if (!runner.shards().isFirst()) return status;
  const std::string summary = replay.writeSummary(outcomes);
  const model::BatchTables pooled = pooling ? pooling->write(runner.stop()) : model::BatchTables();
  for (const std::string& note : pooled.notes) runner.tell("note: " + note);
  for (const std::string& error : pooled.errors) runner.tell(error);
  if (!pooled.errors.empty()) status = ExitStatus::failed;
  model::Json tables = model::Json::array();
  model::TextGrid ending{{"Summary", summary}};
  for (const model::BatchTables::Written& table : pooled.tables) {
    tables.push_back(table.path.string());
    ending.push_back({"Table", table.path});
  }
  if (request.json) {
    runner.printJson({{"inputs", inputs}, {"summary", summary}, {"tables", tables}});
    return status;
  }
  printAligned(runner.output(), lines);
  runner.output() << '\n';
  ending.push_back({"Back end", runner.describeBackend()});
  printAligned(runner.output(), ending);
  return status;
}

}  // namespace warplens::cli
