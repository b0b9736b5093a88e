#include "app/project/evaluator.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/step_inputs.hpp"

namespace warplens::project {

Evaluator::Recipe Evaluator::Recipe::of(const Step& step, const Dataset& input) {
  return {step.id, validate(findAnalysis(step.analysis).fields, step.parameters),
          StepInputs::of(step, input)};
}

std::shared_ptr<const io::Contents> Evaluator::load(const Executor& executor, SourceId source,
                                                    const std::function<io::Contents()>& make) {
  if (const std::scoped_lock lock(mutex_); auto contents = contents_[source].lock()) return contents;
  auto contents = std::make_shared<const io::Contents>(make());
  executor.finish();
  const std::scoped_lock lock(mutex_);
  std::erase_if(contents_, [](const auto& entry) { return entry.second.expired(); });
  contents_[source] = contents;
  return contents;
}

std::shared_ptr<const Result> Evaluator::evaluate(const Executor& executor, const Dataset& input,
                                                  const Step& step, const Preview& preview) {
  const Recipe asked = Recipe::of(step, input);
  std::unique_lock lock(mutex_);
  for (const Known& known : known_) {
    if (auto result = known.recipe == asked ? known.result.lock() : nullptr) return result;
  }
  const std::uint64_t releasesBefore = releases_;
  lock.unlock();

  bool wasStopped = false;
  // A preview goes to threads with other streams too, so the work that makes it must have finished.
  const Preview finishedPreview = [&](const std::function<Result()>& make) {
    wasStopped = !preview([&] {
      Result unfinished = make();
      executor.finish();
      return unfinished;
    });
    return !wasStopped;
  };
  const auto start = std::chrono::steady_clock::now();
  auto result =
      std::make_shared<const Result>(runStep(executor, input, step, preview ? finishedPreview : nullptr));
  executor.finish();
  const bool wasSlow = std::chrono::steady_clock::now() - start >= slow_;
  Step settled = step;
  settled.parameters.update(result->settled);
  const Recipe recipe = Recipe::of(settled, input);

  lock.lock();
  if (wasSlow && releases_ == releasesBefore) held_.push_front({step.source, result});
  if (held_.size() > mostHeld) held_.pop_back();
  std::erase_if(known_, [](const Known& known) { return known.result.expired(); });
  known_.push_back({recipe, result});
  // An export that was asked for during the run has the parameters from before they were settled.
  if (!wasStopped && recipe != asked) known_.push_back({asked, result});
  return result;
}

void Evaluator::release(SourceId source) {
  const std::scoped_lock lock(mutex_);
  ++releases_;
  std::erase_if(held_, [source](const Held& held) { return held.source == source; });
}

bool Evaluator::releaseOldest() {
  const std::scoped_lock lock(mutex_);
  if (held_.empty()) return false;
  held_.pop_back();
  return true;
}

}  // namespace warplens::project
