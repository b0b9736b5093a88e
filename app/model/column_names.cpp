#include "app/model/column_names.hpp"

#include <format>

namespace warplens::model {
namespace {

bool isFormulaOfColumns(const Field& field) {
  return field.kind == FieldKind::expression && field.words.empty();
}

}  // namespace

std::vector<std::string> ownColumnNames(const Node& step) {
  const Descriptor& analysis = step.descriptor();
  if (!analysis.addsColumns()) return {};
  const auto& [name, nameField, countField] = analysis.columnNaming;
  if (!nameField.empty()) {
    const Json chosen = step.parameters.value(nameField, Json());
    return chosen.is_string() ? std::vector{toString(chosen)} : std::vector<std::string>();
  }
  const Field* counter = findField(analysis.fields, countField);
  if (counter == nullptr) return {name};
  const Json given = step.parameters.value(countField, Json());
  const double count =
      std::min((given.is_number() ? given : counter->defaultValue).get<double>(), counter->max);
  std::vector<std::string> names;
  while (static_cast<double>(names.size()) < count)
    names.push_back(std::format("{}{}", name, names.size() + 1));
  return names;
}

std::vector<std::string> givenColumnNames(const Node& step) {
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
    if (field.kind != FieldKind::column && !isFormulaOfColumns(field)) continue;
    for (const Json& value : step.parameters.value(field.id, Json())) {
      names.merge(field.kind == FieldKind::column ? std::set{toString(value)}
                                                  : expression::namesIn(toString(value)));
    }
  }
  return names;
}

bool readsUnnamedColumns(const Node& step) {
  const Descriptor& analysis = step.descriptor();
  const auto isLeftToTheAnalysis = [&](const Field& field) {
    return field.kind == FieldKind::column && field.noneLabel.empty() &&
           step.parameters.value(field.id, Json()).empty();
  };
  return analysis.keepsAllColumns || !step.namedFiles().empty() ||
         std::ranges::any_of(analysis.fields, isLeftToTheAnalysis);
}

void renameColumns(Node& node, const expression::Renaming& renaming) {
  node.where = expression::renamed(node.where, renaming);
  node.selection = expression::renamed(node.selection, renaming);
  for (const Field& field : node.descriptor().fields) {
    if (!node.parameters.contains(field.id)) continue;
    for (Json& value : node.parameters[field.id]) {
      if (field.kind == FieldKind::column && renaming.contains(toString(value)))
        value = renaming.at(toString(value));
      if (isFormulaOfColumns(field)) value = expression::renamed(toString(value), renaming);
    }
  }
}

expression::Renaming renamingBetween(const Node& before, const Node& after) {
  const std::vector<std::string> old = givenColumnNames(before);
  const std::vector<std::string> now = givenColumnNames(after);
  expression::Renaming renaming;
  for (std::size_t i = 0; i < std::min(old.size(), now.size()); ++i) {
    if (old[i] != now[i]) renaming[old[i]] = now[i];
  }
  return renaming;
}

}  // namespace warplens::model
