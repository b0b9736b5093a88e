// What the user has asked for, as a small value. It holds recipes; a Pipeline turns them into data.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "app/project/field.hpp"

namespace warplens::project {

enum class SourceId : std::uint32_t {};
enum class StepId : std::uint32_t {};

class Document;

/// From the name that an analysis gives a column, to the one that it has in the table.
using ColumnNames = std::map<std::string, std::string>;

/// Data that can be written, or opened as a table.
struct Product {
  static constexpr const char* table = "table";
  static constexpr const char* selection = "selection";
  /// These two are of a table of objects.
  static constexpr const char* selectedMask = "selected-mask";
  static constexpr const char* selectedSurface = "selected-surface";

  SourceId source{};
  std::optional<StepId> step;
  /// With a step: the id of one of its extras, or empty for its result. Without: one of those above.
  std::string part;

  [[nodiscard]] bool isOfSelectedObjects() const {
    return !step && (part == selectedMask || part == selectedSurface);
  }

  bool operator==(const Product&) const = default;
};

/// How a table was made from other data. The document is as it was then, and has only what that took.
struct Origin {
  std::shared_ptr<const Document> document;
  Product product;

  bool operator==(const Origin&) const = default;
};

/// A file, pasted cells, a table made from other data, a volume's objects, or else generated data.
struct Source {
  SourceId id{};
  std::string name;
  std::filesystem::path path;
  /// See fileFields and generatorFields.
  Json options = Json::object();
  /// The condition that selects some of a table's rows; empty for no selection.
  std::string selection;
  /// Of a table of objects: the step that measures them.
  std::optional<StepId> measuredBy;
  std::optional<Origin> origin;
  /// Pasted text. The path is then empty, or that of a passing copy.
  std::shared_ptr<const std::string> cells;
  /// Of a file's data when it was last read.
  std::string fingerprint;
  /// It has loaded once, and been given its first steps.
  bool wasOpened = false;
  /// In a replay, its file takes the place of the one that the steps were made for.
  bool isStandIn = false;

  [[nodiscard]] bool isFile() const { return !path.empty() && !cells; }
  /// The name without its extension.
  [[nodiscard]] std::string stem() const;
  bool operator==(const Source&) const = default;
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
  /// What its columns are called where their own names were in use, since other steps know them so.
  ColumnNames renamedColumns;

  bool operator==(const Step&) const = default;
};

class Document {
 public:
  /// These assign the id. None is used twice.
  const Source& add(Source source);
  const Step& add(Step step);
  /// These keep the id, and replace what has it.
  void put(const Source& source);
  void put(const Step& step);
  /// So that no id of `other` is assigned here.
  void reserveIdsOf(const Document& other);

  /// With its steps, and the table of its objects.
  void remove(SourceId id);
  void remove(StepId id);

  void setParameters(StepId id, Json parameters) { steps_.at(id).parameters = std::move(parameters); }
  void setRenamedColumns(StepId id, ColumnNames names) { steps_.at(id).renamedColumns = std::move(names); }
  void limitToSelection(StepId id, bool limited);
  void setSelection(SourceId id, const std::string& condition);

  /// `wanted`, or "wanted (2)" and so on if a source has that name.
  [[nodiscard]] std::string unusedName(const std::string& wanted) const;

  [[nodiscard]] const Source& at(SourceId id) const { return sources_.at(id); }
  [[nodiscard]] const Step& at(StepId id) const { return steps_.at(id); }
  [[nodiscard]] bool has(SourceId id) const { return sources_.contains(id); }
  [[nodiscard]] bool has(StepId id) const { return steps_.contains(id); }
  [[nodiscard]] const std::map<SourceId, Source>& sources() const { return sources_; }
  [[nodiscard]] const std::map<StepId, Step>& steps() const { return steps_; }

  /// The oldest first.
  [[nodiscard]] std::vector<StepId> stepsOf(SourceId source) const;
  /// The step that crops and smooths a volume for this one.
  [[nodiscard]] std::optional<StepId> preparationFor(StepId id) const;
  [[nodiscard]] std::optional<SourceId> objectsMeasuredBy(StepId id) const;

  /// Just that source and its steps, and the volume whose objects it is.
  [[nodiscard]] Document lineageOf(SourceId id) const;
  /// Where a source's data first came from, which may be open no longer: itself, unless it was made.
  [[nodiscard]] const Source& rootOf(SourceId id) const;
  /// Calls `change` on every source, also on those within origins.
  void changeSources(const std::function<void(Source&)>& change);

  bool operator==(const Document& other) const {
    return sources_ == other.sources_ && steps_ == other.steps_;
  }

 private:
  std::map<SourceId, Source> sources_;
  std::map<StepId, Step> steps_;
  std::uint32_t lastId_ = 0;
};

}  // namespace warplens::project
