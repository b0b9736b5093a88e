#include <format>

#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"

namespace warplens::analyses {
namespace {

Result runConvert(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  if (parameters["column"].is_null()) return unchanged(executor, table);
  const Column column = namedColumn(table, parameters["column"], "column");
  const std::string type = parameters["type"];
  const std::string name = expression::quoteName(column.name);
  const std::string formula =
      type == "whole" ? std::format("round(number({}))", name) : std::format("{}({})", type, name);
  return withColumnChanged(executor, table, column.name, {formula, "type"},
                           std::format("{} to {}", column.name, type == "whole" ? "whole number" : type));
}

}  // namespace

Analysis convertAnalysis() {
  return {
      changingTable({.id = "convert",
                     .title = "Change type",
                     .help = "Turn a column into numbers, dates or text; what does not fit becomes missing",
                     .icon = "convert",
                     .purpose = Purpose::clean,
                     .keywords = "convert cast parse format integer category",
                     .fields = {changedColumnField("The column to change"),
                                {.id = "type",
                                 .label = "Type",
                                 .help = "Its new type",
                                 .kind = FieldKind::choice,
                                 .defaultValue = "number",
                                 .choices = {{"number", "Number"},
                                             {"whole", "Whole number"},
                                             {"date", "Date"},
                                             {"text", "Text"}}}}}),
      runConvert};
}

}  // namespace warplens::analyses
