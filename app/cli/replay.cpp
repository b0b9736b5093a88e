#include <format>
#include <iostream>

#include "app/cli/commands.hpp"
#include "app/io/basics/errors.hpp"
#include "base/format.hpp"

namespace warplens::cli {

ExitStatus replay(const Request& request, Runner& runner) {
  const engine::Replay replay(model::readProject(request.projectFile), request.replay);
  io::naming("cannot make " + request.replay.folder.string(),
             [&] { create_directories(request.replay.folder); });

  replay.removeSummary();
  std::vector<engine::ReplayOutcome> outcomes;
  model::TextGrid lines;
  model::Json inputs = model::Json::array();
  ExitStatus status = ExitStatus::done;
  for (const engine::ReplayTask& task : replay.tasks()) {
    engine::ReplayOutcome& outcome = outcomes.emplace_back();
    runner.compute([&](engine::Batch& batch) { outcome = replay.run(batch, task); });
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

  const std::string summary = replay.writeSummary(outcomes);
  if (request.json) {
    runner.printJson({{"inputs", inputs}, {"summary", summary}});
    return status;
  }
  printAligned(std::cout, lines);
  std::cout << '\n';
  printAligned(std::cout, {{"Summary", summary}, {"Back end", runner.describeBackend()}});
  return status;
}

}  // namespace warplens::cli
