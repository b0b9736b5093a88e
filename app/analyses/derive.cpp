#include "app/analyses/registry.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

std::vector<Headline> describe(const Column& column, const Summary& summary) {
  const Index rows = column.values.size();
  std::vector<Headline> headlines{{"Type", std::string(column.typeName())},
                                  {"Missing", formatShare(summary.missing, rows)}};
  if (summary.infinite > 0) headlines.push_back({"Infinite", formatShare(summary.infinite, rows)});
  if (summary.finite == 0 || column.kind == ColumnKind::text) return headlines;
  if (column.kind == ColumnKind::boolean) {
    headlines.push_back(
        {"True", formatShare(std::llround(summary.mean * static_cast<double>(summary.finite)), rows)});
  } else {
    headlines.insert(headlines.end(), {{"Minimum", formatValue(column, summary.min)},
                                       {"Mean", formatValue(column, summary.mean)},
                                       {"Maximum", formatValue(column, summary.max)}});
  }
  return headlines;
}

Result runDerive(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const std::string name = parameters["name"];
  if (name.find_first_not_of(" \t") == std::string::npos)
    throw UsageError("name", "the new column needs a name");
  Column column = derive(executor, table, {parameters["expression"], "expression"});
  column.name = name;
  const Summary summary = summarize(executor, column.values);
  return {.report = {{"name", name},
                     {"type", column.typeName()},
                     {"rows", table.rows()},
                     {"missing", summary.missing},
                     {"infinite", summary.infinite}},
          .headlines = describe(column, summary),
          .output = AddedColumns{{column}}};
}

Json suggestDerive(const Executor& /*executor*/, const Value& /*data*/) {
  return {{"name", "derived"}};
}

}  // namespace

Analysis deriveAnalysis() {
  return {{.id = "derive",
           .title = "Derive",
           .help = "Add a column that is worked out from the others",
           .icon = "derive",
           .shortcut = "Ctrl+4",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::columns}},
           .columnNaming = {.nameField = "name"},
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
           .caption = {"name"}},
          runDerive,
          suggestDerive};
}

}  // namespace warplens::analyses
