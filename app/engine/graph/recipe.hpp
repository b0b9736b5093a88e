#pragma once

#include "app/engine/graph/inputs.hpp"
#include "app/engine/runtime/late_executor.hpp"
#include "app/engine/runtime/memo.hpp"

namespace warplens::engine {

/// A recipe has all that it takes to compute one node, so that a worker needs nothing else.
class Recipe {
 public:
  /// It is called with a function that makes an unfinished result. Giving false ends the run with what it
  /// has.
  using Preview = std::function<bool(const std::function<ComputedPtr()>& make)>;

  /// All that the node requires must have a result. Throws Error if it is clear already that it cannot run.
  /// The memo passes from one of the node's recipes to the next.
  Recipe(const model::Document& document, const Plan& plan, model::NodeId id, const ResultOf& resultOf,
         std::shared_ptr<Memo> memo = std::make_shared<Memo>(), const Shards& shards = {});

  /// It is a hash of the analysis, its parameters, and the keys of what it really reads.
  [[nodiscard]] Key key() const { return keyWith(node_.parameters); }
  /// It is the same, without the parameters that are quick to change.
  [[nodiscard]] Key slowKey() const;
  /// It is the same, without the analysis and its parameters.
  [[nodiscard]] Key inputKey() const { return inputKey_; }

  /// A file may have changed by the time that it is opened again, so what was read is not found by its
  /// recipe.
  [[nodiscard]] bool isRepeatable() const { return !readers_; }

  /// The result's key is that of the recipe with its settled parameters. For a file, it is that of the data.
  [[nodiscard]] ComputedPtr run(LateExecutor& late, const Preview& preview = {}) const;

 private:
  [[nodiscard]] Key keyWith(const model::Json& parameters) const;
  [[nodiscard]] ComputedPtr analyse(const Executor& executor, const Preview& preview) const;
  [[nodiscard]] ComputedPtr read(LateExecutor& late, const Preview& preview) const;
  [[nodiscard]] std::optional<Volume> readChannel(const Executor& executor) const;
  [[nodiscard]] ComputedPtr open(const Executor& executor) const;
  [[nodiscard]] ComputedPtr finish(const Executor& executor, analyses::Result result, Key key,
                                   bool isPreview) const;

  model::Node node_;
  std::string where_;
  std::map<std::string, Source> sources_;
  std::map<std::string, std::string> names_;
  Key inputKey_ = 0;
  /// It is the result that the input of data comes from.
  ComputedPtr data_;
  /// For a table of objects, this output of that result has their labels.
  std::string labelsOutput_;
  std::vector<io::Note> notes_;
  /// A file is read so that the names in these nodes still mean what they did.
  std::optional<model::Document> readers_;
  /// For a step that reads a channel, these are its data's file and what was read from that.
  model::Node file_;
  ComputedPtr firstChannel_;
  std::shared_ptr<Memo> memo_;
};

}  // namespace warplens::engine
