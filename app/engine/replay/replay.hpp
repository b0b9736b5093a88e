// Repeats a project's work with no window, on its own files or on others.
#pragma once

#include "app/engine/graph/batch.hpp"
#include "app/model/project/project.hpp"

namespace warplens::engine {

struct ReplayOptions {
  /// Each in turn takes the place of the project's file. With none, its own are read.
  std::vector<std::filesystem::path> inputs;
  /// Which of several files that is, by name.
  std::string source;
  /// Only this step's outputs are written.
  std::optional<model::NodeId> step;
  std::filesystem::path folder;
};

/// One input, and all that the project makes from it.
struct ReplayTask {
  /// The file, or the name of other data.
  std::string input;
  model::Document document;
  /// The data that is replayed, and what the names of each one's files start with.
  std::map<model::NodeId, std::string> stems;
  /// The part of those that is the input's.
  std::string stem;
  /// It has what follows in the names of each step's files.
  std::map<model::NodeId, std::string> labels;
};

struct ReplayOutcome {
  std::string input;
  std::vector<std::string> errors;
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> files;
  /// The report of each step, by its name in the files' names.
  model::Json results = model::Json::object();
};

/// Gives the data whose files are replayed or replaced. Throws UsageError if the options do not fit.
std::vector<model::Node> replayedSources(const model::Document& document, const ReplayOptions& options);

class Replay {
 public:
  /// Throws UsageError if the options do not fit the project.
  Replay(model::Project project, ReplayOptions options);

  [[nodiscard]] const std::vector<ReplayTask>& tasks() const { return tasks_; }
  /// Whatever fails is told in the outcome, and the rest is still done.
  [[nodiscard]] ReplayOutcome run(Batch& batch, const ReplayTask& task) const;
  /// Call this first, so that a run that is interrupted leaves no summary of an earlier one.
  void removeSummary() const { removeEarlier(summaryName); }
  /// A row for each. Gives the file.
  [[nodiscard]] std::filesystem::path writeSummary(const std::vector<ReplayOutcome>& outcomes) const;
  /// An earlier run's file must not pass for a result of this one.
  void removeEarlier(const std::string& name) const;
  /// Throws Error if it is one of the inputs.
  [[nodiscard]] std::filesystem::path outputPath(const std::string& name) const;

 private:
  static constexpr const char* summaryName = "summary.csv";

  void addTask(model::Document document, const model::Node& root);
  [[nodiscard]] bool isInput(const std::filesystem::path& path) const;
  void removeEarlierOf(const ReplayTask& task, model::NodeId source) const;
  [[nodiscard]] std::vector<model::Export> exportsOf(const model::Document& document, model::NodeId source,
                                                     DataKind kind) const;

  model::Project project_;
  ReplayOptions options_;
  std::vector<ReplayTask> tasks_;
  /// These are read by the project or by some task, and are never written over.
  std::vector<std::filesystem::path> inputs_;
};

/// On the host: the input, its status and messages, and each single number or word of the reports.
Table summaryTable(const std::vector<ReplayOutcome>& outcomes);

}  // namespace warplens::engine
