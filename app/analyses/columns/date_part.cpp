#include <format>

#include "app/analyses/columns/new_column.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/model/measures.hpp"

namespace warplens::analyses {
namespace {

Result runDatePart(const Executor& executor, const Value& data, const Json& parameters,
                   const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const Column column = namedColumn(table, parameters["column"], "column");
  if (!holdsTimes(column.kind)) {
    throw ParameterError("column",
                         std::format("column \"{}\" has no dates; change its type first", column.name));
  }
  const model::Derivation& part = *std::ranges::find_if(
      model::dateParts(), [&](const model::Derivation& one) { return parameters["part"] == one.id; });
  if (!part.suits(describeColumn(column)))
    throw ParameterError("part", std::format("column \"{}\" has no time of day", column.name));
  return newColumn(executor, table, {part.of(column.name), "column"});
}

Json suggestDatePart(const Executor& /*executor*/, const Value& data) {
  const std::vector<Column>& columns = std::get<Table>(data).columns;
  const auto dates = std::ranges::find_if(columns, holdsTimes, &Column::kind);
  return dates != columns.end() ? Json{{"column", dates->name}} : Json();
}

}  // namespace

Analysis datePartAnalysis() {
  Field part{.id = "part",
             .label = "Part",
             .help = "The period that each date lies in, or its place in the year, the week or the day",
             .kind = FieldKind::choice,
             .defaultValue = "month"};
  for (const model::Derivation& one : model::dateParts()) part.choices.push_back({one.id, one.label});
  return {addingColumn({.id = "datepart",
                        .title = "Part of a date",
                        .help = "Add the year, the month, the weekday or the hour of a date",
                        .icon = "calendar",
                        .keywords = "extract time calendar quarter week day truncate",
                        .columnNaming = {.describingFields = {"column", "part"}},
                        .fields = {{.id = "column",
                                    .label = "Column",
                                    .help = "The column of dates",
                                    .kind = FieldKind::column,
                                    .required = true},
                                   part}}),
          runDatePart, suggestDatePart};
}

}  // namespace warplens::analyses
