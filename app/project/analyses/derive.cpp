#include "app/project/analyses/analyses.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

std::vector<Figure> describe(const Column& column, const Summary& summary) {
  const Index rows = column.values.size();
  std::vector<Figure> figures{{"Type", std::string(column.typeName())},
                              {"Missing", formatShare(summary.missing, rows)}};
  if (summary.infinite > 0) figures.push_back({"Infinite", formatShare(summary.infinite, rows)});
  if (summary.finite == 0 || column.kind == ColumnKind::text) return figures;
  if (column.kind == ColumnKind::boolean) {
    figures.push_back(
        {"True", formatShare(std::llround(summary.mean * static_cast<double>(summary.finite)), rows)});
  } else {
    figures.insert(figures.end(), {{"Minimum", formatValue(column, summary.min)},
                                   {"Mean", formatValue(column, summary.mean)},
                                   {"Maximum", formatValue(column, summary.max)}});
  }
  return figures;
}

Result runDerive(const Executor& executor, const Dataset& data, const Json& parameters,
                 const RunContext& context) {
  const auto& table = std::get<Table>(data);
  const std::string name = parameters["name"];
  if (name.find_first_not_of(" \t") == std::string::npos)
    throw UsageError("name", "the new column needs a name");
  if (table.find(name) != nullptr && !context.renamedColumns.contains(name))
    throw ParameterError("name", std::format("there is a column \"{}\" already", name));
  Column column = derive(executor, table, {parameters["expression"], "expression"});
  column.name = name;
  const Summary summary = summarize(executor, column.values);
  Result result{.report = {{"name", name},
                           {"type", column.typeName()},
                           {"rows", table.rows()},
                           {"missing", summary.missing},
                           {"infinite", summary.infinite}},
                .figures = describe(column, summary)};
  result.addColumns(table, {column});
  return result;
}

Json suggestDerive(const Executor& /*executor*/, const Dataset& /*data*/) {
  return {{"name", "derived"}};
}

}  // namespace

Analysis deriveAnalysis() {
  return {.id = "derive",
          .title = "Derive",
          .help = "Add a column that is worked out from the others",
          .accepts = {DataKind::table},
          .makes = Analysis::Makes::newColumns,
          .fields = {{.id = "name",
                      .label = "Name",
                      .help = "The new column's name",
                      .kind = FieldKind::text,
                      .required = true},
                     {.id = "expression",
                      .label = "Expression",
                      .help = R"-(Such as price / weight, log10(mass) or if(x > 50, "high", "low"))-",
                      .kind = FieldKind::expression,
                      .required = true}},
          .run = runDerive,
          .suggest = suggestDerive,
          .addedNames = [](const Json& parameters) { return std::vector{spell(parameters["name"])}; }};
}

}  // namespace warplens::project
