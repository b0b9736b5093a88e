#include "app/project/evaluator.hpp"

#include <format>

#include "app/project/catalogue.hpp"
#include "app/project/sources.hpp"
#include "compute/core/error.hpp"

namespace warplens::project {

Evaluator::Entry Evaluator::lookUp(SourceId source) {
  const std::scoped_lock lock(mutex_);
  if (forgotten_.contains(source)) throw Cancelled{};
  return entries_[source];
}

std::shared_ptr<const io::Contents> Evaluator::load(const Executor& executor, const Source& source) {
  if (auto contents = lookUp(source.id).contents) return contents;

  auto contents = std::make_shared<const io::Contents>(
      source.path.empty() ? io::Contents{generate(executor, validate(generatorFields(), source.options))}
                          : readSource(executor, source.path, validate(fileFields(), source.options)));
  executor.finish();

  const std::scoped_lock lock(mutex_);
  if (!forgotten_.contains(source.id)) entries_[source.id].contents = contents;
  return contents;
}

std::shared_ptr<const Result> Evaluator::evaluate(const Executor& executor, const Source& source,
                                                  const Step& step, const Preview& preview) {
  const Analysis& analysis = findAnalysis(step.analysis);
  const Json parameters = validate(analysis.fields, step.parameters);
  if (const Computed last = lookUp(source.id).steps[step.id]; last.parameters == parameters)
    return last.result;

  const auto contents = load(executor, source);
  if (const DataKind kind = kindOf(contents->data); !analysis.takes(kind)) {
    throw Error(std::format("{} needs a {}, and this is a {}", analysis.id, nameOf(analysis.accepts.front()),
                            nameOf(kind)));
  }
  auto result = std::make_shared<const Result>(analysis.run(executor, contents->data, parameters, preview));
  executor.finish();

  const std::scoped_lock lock(mutex_);
  if (!forgotten_.contains(source.id)) entries_[source.id].steps[step.id] = {parameters, result};
  return result;
}

void Evaluator::forget(SourceId source) {
  const std::scoped_lock lock(mutex_);
  forgotten_.insert(source);
  entries_.erase(source);
}

}  // namespace warplens::project
