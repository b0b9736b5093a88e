#include "app/analyses/columns/new_column.hpp"
#include "app/analyses/registry.hpp"

namespace warplens::analyses {
namespace {

Result runDerive(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  const std::string name = parameters["name"];
  if (name.find_first_not_of(" \t") == std::string::npos)
    throw UsageError("name", "the new column needs a name");
  Result result = newColumn(executor, std::get<Table>(data), {parameters["expression"], "expression"});
  Json report{{"name", name}};
  report.update(result.report);
  result.report = std::move(report);
  return result;
}

Json suggestDerive(const Executor& /*executor*/, const Value& /*data*/) {
  return {{"name", "derived"}};
}

}  // namespace

Analysis deriveAnalysis() {
  return {addingColumn(
              {.id = "derive",
               .title = "Derive",
               .help = "Add a column that an expression computes from the others",
               .icon = "derive",
               .shortcut = "Ctrl+4",
               .keywords = "formula expression calculated field mutate if",
               .fields = {{.id = "expression",
                           .label = "Expression",
                           .help = R"-(Such as price / weight, log10(mass) or if(x > 50, "high", "low"))-",
                           .kind = FieldKind::expression,
                           .required = true}},
               .views = {{ViewKind::list, "Preview",
                          "The first rows, beside the columns that the expression reads"}}}),
          runDerive, suggestDerive};
}

}  // namespace warplens::analyses
