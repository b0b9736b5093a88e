#include "app/project/evaluator.hpp"

#include "app/project/catalogue.hpp"
#include "app/project/sources.hpp"
#include "compute/core/error.hpp"

namespace warplens::project {

Evaluator::Recipe Evaluator::Recipe::of(const Step& step, const Dataset& input) {
  return {validate(findAnalysis(step.analysis).fields, step.parameters), StepInputs::of(step, input)};
}

Evaluator::Entry Evaluator::lookUp(SourceId source) {
  const std::scoped_lock lock(mutex_);
  if (forgottenSources_.contains(source)) throw Cancelled{};
  return entries_[source];
}

std::shared_ptr<const io::Contents> Evaluator::load(const Executor& executor, const Source& source) {
  if (auto contents = lookUp(source.id).contents) return contents;
  return keep(executor, source.id,
              source.path.empty()
                  ? io::Contents{generate(executor, validate(generatorFields(), source.options))}
                  : readSource(executor, source.path, validate(fileFields(), source.options)));
}

std::shared_ptr<const io::Contents> Evaluator::keep(const Executor& executor, SourceId source,
                                                    io::Contents contents) {
  executor.finish();
  auto kept = std::make_shared<const io::Contents>(std::move(contents));
  const std::scoped_lock lock(mutex_);
  if (!forgottenSources_.contains(source)) entries_[source].contents = kept;
  return kept;
}

std::shared_ptr<const Result> Evaluator::evaluate(const Executor& executor, const Dataset& input,
                                                  const Step& step, const Preview& preview) {
  if (const Computed last = lookUp(step.source).steps[step.id]; last.recipe == Recipe::of(step, input))
    return last.result;
  auto result = std::make_shared<const Result>(runStep(executor, input, step, preview));
  executor.finish();
  Step settled = step;
  settled.parameters.update(result->settled);
  const Recipe recipe = Recipe::of(settled, input);
  const std::scoped_lock lock(mutex_);
  if (!forgottenSources_.contains(step.source) && !forgottenSteps_.contains(step.id)) {
    entries_[step.source].steps[step.id] = {recipe, result};
  }
  return result;
}

void Evaluator::forget(SourceId source) {
  const std::scoped_lock lock(mutex_);
  forgottenSources_.insert(source);
  entries_.erase(source);
}

void Evaluator::forget(const Step& step) {
  const std::scoped_lock lock(mutex_);
  forgottenSteps_.insert(step.id);
  entries_[step.source].steps.erase(step.id);
}

}  // namespace warplens::project
