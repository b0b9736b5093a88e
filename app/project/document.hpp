// What the user has asked for, as a small value. It holds recipes; the data is in the Evaluator.
#pragma once

#include <algorithm>
#include <filesystem>
#include <format>
#include <map>
#include <string>

#include "app/project/field.hpp"

namespace warplens::project {

enum class SourceId : std::uint32_t {};
enum class StepId : std::uint32_t {};

struct Source {
  SourceId id{};
  std::string name;
  /// Empty for generated data, and for a table made from another.
  std::filesystem::path path;
  /// See fileFields and generatorFields.
  Json options = Json::object();
  /// The condition that selects some of a table's rows; empty for no selection.
  std::string selection;
  /// Of a table of objects: the step that measures them.
  std::optional<StepId> measuredBy;

  /// The name without its extension.
  [[nodiscard]] std::string stem() const { return name.substr(0, name.find('.', 1)); }
};

struct Step {
  StepId id{};
  SourceId source{};
  std::string analysis;
  Json parameters = Json::object();
  /// The condition that limits it to some rows; empty for all.
  std::string where;
  /// `where` follows the source's selection.
  bool onlySelection = false;
};

class Document {
 public:
  /// These assign the id. None is used twice.
  const Source& add(Source source) {
    source.id = SourceId{++lastId_};
    return sources_[source.id] = source;
  }
  const Step& add(Step step) {
    step.id = StepId{++lastId_};
    return steps_[step.id] = step;
  }

  /// With its steps.
  void remove(SourceId id) {
    sources_.erase(id);
    std::erase_if(steps_, [id](const auto& entry) { return entry.second.source == id; });
  }

  void remove(StepId id) { steps_.erase(id); }

  void setParameters(StepId id, Json parameters) { steps_.at(id).parameters = std::move(parameters); }

  void limitToSelection(StepId id, bool limited) {
    Step& step = steps_.at(id);
    step.onlySelection = limited;
    step.where = limited ? sources_.at(step.source).selection : "";
  }

  void setSelection(SourceId id, const std::string& condition) {
    sources_.at(id).selection = condition;
    for (auto& [stepId, step] : steps_) {
      if (step.source == id && step.onlySelection) step.where = condition;
    }
  }

  /// `wanted`, or "wanted (2)" and so on if a source has that name.
  [[nodiscard]] std::string unusedName(const std::string& wanted) const {
    std::string name = wanted;
    const auto hasName = [&](const auto& entry) { return entry.second.name == name; };
    for (int copy = 2; std::ranges::any_of(sources_, hasName); ++copy)
      name = std::format("{} ({})", wanted, copy);
    return name;
  }

  [[nodiscard]] const Source& at(SourceId id) const { return sources_.at(id); }
  [[nodiscard]] const Step& at(StepId id) const { return steps_.at(id); }
  [[nodiscard]] const std::map<StepId, Step>& steps() const { return steps_; }

  /// The oldest first.
  [[nodiscard]] std::vector<StepId> stepsOf(SourceId source) const {
    std::vector<StepId> ids;
    for (const auto& [id, step] : steps_) {
      if (step.source == source) ids.push_back(id);
    }
    return ids;
  }

 private:
  std::map<SourceId, Source> sources_;
  std::map<StepId, Step> steps_;
  std::uint32_t lastId_ = 0;
};

}  // namespace warplens::project
