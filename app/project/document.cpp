#include "app/project/document.hpp"

#include <algorithm>
#include <format>

#include "app/io/files.hpp"
#include "app/io/names.hpp"

namespace warplens::project {

std::string Source::stem() const {
  // "scan.nii.gz (2)" is the second source of that name.
  const std::string bare =
      path.empty() || !name.starts_with(path.filename().native()) ? name : path.filename().native();
  const io::Format* format = io::formatOf(bare);
  if (format == nullptr) return name;
  const std::size_t last = bare.rfind('.');
  const std::size_t end = io::hasExtension(bare, ".gz") ? bare.rfind('.', last - 1) : last;
  return end == 0 ? name : name.substr(0, end);
}

const Source& Document::add(Source source) {
  source.id = SourceId{++lastId_};
  return sources_[source.id] = source;
}

const Step& Document::add(Step step) {
  step.id = StepId{++lastId_};
  return steps_[step.id] = step;
}

void Document::put(const Source& source) {
  lastId_ = std::max(lastId_, static_cast<std::uint32_t>(source.id));
  if (source.origin) reserveIdsOf(*source.origin->document);
  sources_[source.id] = source;
}

void Document::put(const Step& step) {
  lastId_ = std::max(lastId_, static_cast<std::uint32_t>(step.id));
  steps_[step.id] = step;
}

void Document::reserveIdsOf(const Document& other) {
  lastId_ = std::max(lastId_, other.lastId_);
}

void Document::remove(SourceId id) {
  for (const StepId step : stepsOf(id)) remove(step);
  sources_.erase(id);
}

void Document::remove(StepId id) {
  if (const std::optional<SourceId> objects = objectsMeasuredBy(id)) remove(*objects);
  steps_.erase(id);
}

void Document::limitToSelection(StepId id, bool limited) {
  Step& step = steps_.at(id);
  step.onlySelection = limited;
  step.where = limited ? sources_.at(step.source).selection : "";
}

void Document::setSelection(SourceId id, const std::string& condition) {
  sources_.at(id).selection = condition;
  for (auto& [stepId, step] : steps_) {
    if (step.source == id && step.onlySelection) step.where = condition;
  }
}

std::string Document::unusedName(const std::string& wanted) const {
  std::string name = wanted;
  const auto hasName = [&](const auto& entry) { return entry.second.name == name; };
  for (int copy = 2; std::ranges::any_of(sources_, hasName); ++copy)
    name = std::format("{} ({})", wanted, copy);
  return name;
}

std::vector<StepId> Document::stepsOf(SourceId source) const {
  std::vector<StepId> ids;
  for (const auto& [id, step] : steps_) {
    if (step.source == source) ids.push_back(id);
  }
  return ids;
}

std::optional<StepId> Document::preparationFor(StepId id) const {
  if (at(id).analysis == "prepare") return std::nullopt;
  for (const StepId other : stepsOf(at(id).source)) {
    if (at(other).analysis == "prepare") return other;
  }
  return std::nullopt;
}

std::optional<SourceId> Document::objectsMeasuredBy(StepId id) const {
  const auto found =
      std::ranges::find_if(sources_, [id](const auto& entry) { return entry.second.measuredBy == id; });
  return found != sources_.end() ? std::optional(found->first) : std::nullopt;
}

Document Document::lineageOf(SourceId id) const {
  const std::optional<StepId> measuring = at(id).measuredBy;
  Document lineage = measuring ? lineageOf(at(*measuring).source) : Document();
  lineage.put(at(id));
  for (const StepId step : stepsOf(id)) lineage.put(at(step));
  return lineage;
}

const Source& Document::rootOf(SourceId id) const {
  const Source& source = at(id);
  if (source.measuredBy) return rootOf(at(*source.measuredBy).source);
  return source.origin ? source.origin->document->rootOf(source.origin->product.source) : source;
}

void Document::changeSources(const std::function<void(Source&)>& change) {
  for (auto& [id, source] : sources_) {
    change(source);
    if (!source.origin) continue;
    Document within = *source.origin->document;
    within.changeSources(change);
    if (within != *source.origin->document)
      source.origin->document = std::make_shared<const Document>(within);
  }
}

}  // namespace warplens::project
