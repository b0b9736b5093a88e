#include "app/project/step_inputs.hpp"

#include "app/project/catalogue.hpp"

namespace warplens::project {
namespace {

bool isFormulaOfColumns(const Field& field) {
  return field.kind == FieldKind::expression && field.words.empty();
}

}  // namespace

bool readsAllColumns(const Step& step) {
  return findAnalysis(step.analysis).makes == Analysis::Makes::newRows;
}

std::set<std::string> columnsNamedBy(const Step& step) {
  std::set<std::string> names = expression::namesIn(step.where);
  for (const Field& field : findAnalysis(step.analysis).fields) {
    for (const Json& value : step.parameters.value(field.id, Json())) {
      if (field.kind == FieldKind::column) names.insert(spell(value));
      if (isFormulaOfColumns(field)) names.merge(expression::namesIn(spell(value)));
    }
  }
  return names;
}

bool reads(const Step& step, const std::string& column) {
  return readsAllColumns(step) || columnsNamedBy(step).contains(column);
}

Json renamedParameters(const Step& step, const expression::Renaming& renaming) {
  Json parameters = step.parameters;
  for (const Field& field : findAnalysis(step.analysis).fields) {
    if (!parameters.contains(field.id)) continue;
    for (Json& value : parameters[field.id]) {
      if (field.kind == FieldKind::column && renaming.contains(spell(value)))
        value = renaming.at(spell(value));
      if (isFormulaOfColumns(field)) value = expression::renamed(spell(value), renaming);
    }
  }
  return parameters;
}

std::vector<std::filesystem::path> filesReadBy(const Document& document) {
  std::vector<std::filesystem::path> files;
  for (const auto& [id, source] : document.sources()) {
    if (source.isFile()) files.push_back(source.path);
    if (source.origin) std::ranges::move(filesReadBy(*source.origin->document), std::back_inserter(files));
  }
  for (const auto& [id, step] : document.steps()) {
    for (const Field& field : findAnalysis(step.analysis).fields) {
      const Json value = step.parameters.value(field.id, Json());
      if (field.kind == FieldKind::file && value.is_string()) files.emplace_back(spell(value));
    }
  }
  return files;
}

StepInputs StepInputs::of(const Step& step, const Dataset& input) {
  if (const auto* volume = std::get_if<Volume>(&input))
    return {step.where, {volume->values.id()}, volume->geometry};
  const bool readsAll = readsAllColumns(step);
  const std::set<std::string> names = columnsNamedBy(step);
  StepInputs inputs{step.where};
  for (const Column& column : std::get<Table>(input).columns) {
    if (readsAll || names.contains(column.name)) inputs.arrays.push_back(column.values.id());
  }
  return inputs;
}

}  // namespace warplens::project
