#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "app/io/read_options.hpp"
#include "app/project/document.hpp"
#include "app/project/result.hpp"

namespace warplens::project {

/// Turns a document's recipes into data, and keeps each source and each step's latest result on the device.
/// Any thread may call it; what it gives is complete, and safe to use with any executor of that device.
class Evaluator {
 public:
  std::shared_ptr<const io::Contents> load(const Executor& executor, const Source& source);

  std::shared_ptr<const Result> evaluate(const Executor& executor, const Source& source, const Step& step,
                                         const Preview& preview = {});

  /// Drops a source and its results, also those that a thread is still making.
  void forget(SourceId source);

 private:
  struct Computed {
    Json parameters;
    std::shared_ptr<const Result> result;
  };
  struct Entry {
    std::shared_ptr<const io::Contents> contents;
    std::map<StepId, Computed> steps;
  };

  Entry lookUp(SourceId source);

  std::mutex mutex_;
  std::map<SourceId, Entry> entries_;
  std::set<SourceId> forgotten_;
};

}  // namespace warplens::project
