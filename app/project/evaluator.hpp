#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <mutex>

#include "app/io/read_options.hpp"
#include "app/project/run_step.hpp"
#include "app/project/step_inputs.hpp"
#include "compute/core/reclaimer.hpp"

namespace warplens::project {

/// Finds data again by the recipe that made it, for as long as anyone holds it. It holds only the last few
/// results that were slow to make, for undo, and lets go of those when memory runs short.
///
/// Any thread may call it; what it gives is complete, and safe to use with any executor of that device.
class Evaluator {
 public:
  static constexpr std::size_t mostHeld = 4;

  /// A result that took less is not held.
  explicit Evaluator(std::chrono::milliseconds slow = std::chrono::milliseconds(100)) : slow_(slow) {}

  /// Calls `make` unless that source's contents are at hand.
  std::shared_ptr<const io::Contents> load(const Executor& executor, SourceId source,
                                           const std::function<io::Contents()>& make);

  /// `input` is the source's data, with any columns of other steps that this one may read.
  std::shared_ptr<const Result> evaluate(const Executor& executor, const Dataset& input, const Step& step,
                                         const Preview& preview = {});

  /// Lets go of the source's results, and will not hold one that a thread is still making.
  void release(SourceId source);

 private:
  struct Recipe {
    StepId step;
    Json parameters;
    StepInputs inputs;

    static Recipe of(const Step& step, const Dataset& input);
    bool operator==(const Recipe&) const = default;
  };
  struct Known {
    Recipe recipe;
    std::weak_ptr<const Result> result;
  };
  struct Held {
    SourceId source;
    std::shared_ptr<const Result> result;
  };

  bool releaseOldest();

  std::chrono::milliseconds slow_;
  std::mutex mutex_;
  std::map<SourceId, std::weak_ptr<const io::Contents>> contents_;
  std::vector<Known> known_;
  /// The newest first.
  std::deque<Held> held_;
  std::uint64_t releases_ = 0;
  Reclaimer reclaimer_{[this](Device /*lacking*/) { return releaseOldest(); }};
};

}  // namespace warplens::project
