#include <format>

#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/model/conditions.hpp"
#include "compute/groups/groups.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

std::string givenFilling(const Column& column, const std::string& value) {
  if (column.kind == ColumnKind::boolean && value != "true" && value != "false")
    throw ParameterError("value", "this column takes true or false");
  const std::optional<expression::Node> tree =
      expression::tryParse(value.substr(value.starts_with('-') ? 1 : 0));
  if (column.kind == ColumnKind::number && (!tree || tree->kind != expression::Node::Kind::number))
    throw ParameterError("value", "this column takes a number, such as 0 or 2.5");
  return model::literalOf(column.kind, value);
}

std::string commonestFilling(const Executor& executor, const Column& column) {
  if (!canGroup(executor, column))
    throw ParameterError("method", "this column has no categories; choose its mean or its median");
  return model::literalOf(column.kind,
                          std::ranges::max(findGroups(executor, column, 1).list, {}, &Group::rows).name);
}

Result runFill(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const std::string method = parameters["method"];
  if (parameters["column"].is_null() || (method == "value" && parameters["value"].is_null()))
    return unchanged(executor, table);
  const Column column = namedColumn(table, parameters["column"], "column");
  const std::string name = expression::quoteName(column.name);
  if (method != "value" && summarize(executor, column.values).finite == 0)
    throw ParameterError("method", "the column has no value to go by");

  std::string filling = std::format("{}({})", method, name);
  if (method == "value") filling = givenFilling(column, parameters["value"]);
  if (method == "commonest") filling = commonestFilling(executor, column);
  Result result = withColumnChanged(
      executor, table, column.name,
      {std::format("ifmissing({}, {})", name, filling), method == "value" ? "value" : "method"},
      std::format("{} with {}", column.name, filling));
  if (method != "value") result.unused = {"value"};
  return result;
}

}  // namespace

Analysis fillAnalysis() {
  return {changingTable(
              {.id = "fill",
               .title = "Fill missing",
               .help = "Put a value, or the column's mean, median or commonest value, in its empty cells",
               .icon = "fill",
               .purpose = Purpose::clean,
               .keywords = "impute blanks gaps null na replace coalesce",
               .fields = {changedColumnField("The column to fill"),
                          {.id = "method",
                           .label = "With",
                           .help = "What to fill it with",
                           .kind = FieldKind::choice,
                           .defaultValue = "value",
                           .choices = {{"value", "This value"},
                                       {"mean", "Its mean"},
                                       {"median", "Its median"},
                                       {"commonest", "Its commonest value"}}},
                          {.id = "value",
                           .label = "Value",
                           .help = "The value to put in",
                           .kind = FieldKind::text,
                           .noneLabel = "Type one"}}}),
          runFill};
}

}  // namespace warplens::analyses
