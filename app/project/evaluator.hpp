#pragma once

#include <map>
#include <mutex>
#include <set>

#include "app/io/read_options.hpp"
#include "app/project/run_step.hpp"

namespace warplens::project {

/// Turns a document's recipes into data, and keeps each source and each step's latest result on the device.
/// Any thread may call it; what it gives is complete, and safe to use with any executor of that device.
class Evaluator {
 public:
  std::shared_ptr<const io::Contents> load(const Executor& executor, const Source& source);
  /// Takes over the contents of a source that was made from another.
  std::shared_ptr<const io::Contents> keep(const Executor& executor, SourceId source, io::Contents contents);

  /// `input` is the source's data, with any columns of other steps that this one may read.
  std::shared_ptr<const Result> evaluate(const Executor& executor, const Dataset& input, const Step& step,
                                         const Preview& preview = {});

  /// These drop what is kept, and what a thread is still making.
  void forget(SourceId source);
  void forget(const Step& step);

 private:
  struct Recipe {
    Json parameters;
    StepInputs inputs;

    static Recipe of(const Step& step, const Dataset& input);
    bool operator==(const Recipe&) const = default;
  };
  struct Computed {
    Recipe recipe;
    std::shared_ptr<const Result> result;
  };
  struct Entry {
    std::shared_ptr<const io::Contents> contents;
    std::map<StepId, Computed> steps;
  };

  Entry lookUp(SourceId source);

  std::mutex mutex_;
  std::map<SourceId, Entry> entries_;
  std::set<SourceId> forgottenSources_;
  std::set<StepId> forgottenSteps_;
};

}  // namespace warplens::project
