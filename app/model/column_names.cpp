#include "app/model/column_names.hpp"

#include <format>

#include "base/expression/list.hpp"
#include "base/words.hpp"

namespace warplens::model {
namespace {

bool isFormulaOfColumns(const Field& field) {
  return field.kind == FieldKind::expression && field.words.empty();
}

bool isListOfFormulas(const Field& field) {
  return field.kind == FieldKind::key || field.kind == FieldKind::measure;
}

bool isOwnColumn(const Field& field) {
  return field.kind == FieldKind::column && field.input.empty();
}

std::string renamedList(const std::string& text, const expression::Renaming& renaming) {
  std::vector<expression::Item> items = expression::trySplitList(text);
  bool hasChanged = false;
  for (expression::Item& item : items) {
    const std::string before = std::exchange(item.text, expression::renamed(item.text, renaming));
    hasChanged = hasChanged || item.text != before;
  }
  return hasChanged ? expression::joinList(items) : text;
}

/// A step that renames a column has pinned the name by which the later ones know it.
expression::Renaming renamingBy(const Node* step) {
  if (step == nullptr || step->isOff || step->isHidden || step->columnNames.empty()) return {};
  const Json column = step->parameters.value(step->descriptor().columnNaming.renamedField, Json());
  if (!column.is_string()) return {};
  return {{toString(column), step->columnNames.front()}};
}

}  // namespace

std::vector<std::string> ownColumnNames(const Node& step) {
  const Descriptor& analysis = step.descriptor();
  if (!analysis.addsColumns()) return {};
  const auto& [name, nameField, countField, fixedCount, describingFields, renamedField] =
      analysis.columnNaming;
  if (!nameField.empty()) {
    if (const Json chosen = step.parameters.value(nameField, Json()); chosen.is_string())
      return {toString(chosen)};
    std::vector<std::string> words;
    for (const std::string& field : describingFields) {
      if (const Json value = step.parameters.value(field, Json()); !value.is_null())
        words.push_back(toString(value));
    }
    if (words.empty()) return {};
    if (!name.empty()) words.push_back(name);
    return {joinWith(" ", words)};
  }
  double count = fixedCount;
  if (const Field* counter = findField(analysis.fields, countField)) {
    const Json given = step.parameters.value(countField, Json());
    count = std::min((given.is_number() ? given : counter->defaultValue).get<double>(), counter->max);
  } else if (fixedCount == 0) {
    return {name};
  }
  std::vector<std::string> names;
  while (static_cast<double>(names.size()) < count)
    names.push_back(std::format("{}{}", name, names.size() + 1));
  return names;
}

std::vector<std::string> givenColumnNames(const Node& step) {
  if (!step.descriptor().addsColumns()) return {};
  std::vector<std::string> names = ownColumnNames(step);
  names.resize(std::max(names.size(), step.columnNames.size()));
  std::ranges::copy(step.columnNames, names.begin());
  return names;
}

std::string unusedColumnName(const std::string& wanted, const NameSet& taken) {
  std::string name = wanted;
  for (int copy = 2; taken.contains(name); ++copy) name = std::format("{}_{}", wanted, copy);
  return name;
}

std::set<std::string> columnsInParameters(const Node& step) {
  std::set<std::string> names;
  for (const Field& field : step.descriptor().fields) {
    for (const Json& value : step.parameters.value(field.id, Json())) {
      if (isOwnColumn(field)) names.insert(toString(value));
      if (isFormulaOfColumns(field)) names.merge(expression::namesIn(toString(value)));
      if (!isListOfFormulas(field)) continue;
      for (const expression::Item& item : expression::trySplitList(toString(value)))
        names.merge(expression::namesIn(item.text));
    }
  }
  return names;
}

bool analysesUnnamedColumns(const Node& step) {
  const Descriptor& analysis = step.descriptor();
  const auto isLeftToTheAnalysis = [&](const Field& field) {
    return isOwnColumn(field) && field.noneLabel.empty() && step.parameters.value(field.id, Json()).empty();
  };
  return !step.namedFiles().empty() || std::ranges::any_of(analysis.fields, isLeftToTheAnalysis);
}

bool readsUnnamedColumns(const Node& step) {
  return step.descriptor().keepsAllColumns || analysesUnnamedColumns(step);
}

void renameColumns(Node& node, const expression::Renaming& renaming) {
  node.where = expression::renamed(node.where, renaming);
  node.selection = expression::renamed(node.selection, renaming);
  for (const Field& field : node.descriptor().fields) {
    if (!node.parameters.contains(field.id)) continue;
    for (Json& value : node.parameters[field.id]) {
      if (isListOfFormulas(field)) value = renamedList(toString(value), renaming);
      if (isOwnColumn(field) && renaming.contains(toString(value))) value = renaming.at(toString(value));
      if (isFormulaOfColumns(field)) value = expression::renamed(toString(value), renaming);
    }
  }
}

void renameColumnsOfOther(Node& step, const expression::Renaming& renaming) {
  for (const Field& field : step.descriptor().fields) {
    if (field.input.empty() || !step.parameters.contains(field.id)) continue;
    for (Json& value : step.parameters[field.id]) {
      if (renaming.contains(toString(value))) value = renaming.at(toString(value));
    }
  }
}

expression::Renaming renamingBetween(const Node* before, const Node* after) {
  expression::Renaming renaming = renamingBy(after);
  for (const auto& [column, name] : renamingBy(before)) {
    const auto now = renaming.extract(column);
    renaming[name] = now ? now.mapped() : column;
  }
  if (before != nullptr && after != nullptr) {
    const std::vector<std::string> old = givenColumnNames(*before);
    const std::vector<std::string> now = givenColumnNames(*after);
    for (std::size_t i = 0; i < std::min(old.size(), now.size()); ++i) renaming[old[i]] = now[i];
  }
  std::erase_if(renaming, [](const auto& entry) { return entry.first == entry.second; });
  return renaming;
}

}  // namespace warplens::model
