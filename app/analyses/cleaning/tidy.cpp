#include <format>

#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "compute/groups/groups.hpp"

namespace warplens::analyses {
namespace {

Result runTidy(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  if (parameters["column"].is_null()) return unchanged(executor, table);
  const Column column = namedColumn(table, parameters["column"], "column");
  if (column.kind != ColumnKind::text)
    throw ParameterError("column", std::format("column \"{}\" is not text", column.name));

  std::string formula = expression::quoteName(column.name);
  if (const auto old = optionalAt<std::string>(parameters, "find")) {
    formula =
        std::format("replace({}, {}, {})", formula, expression::quoteText(*old),
                    expression::quoteText(optionalAt<std::string>(parameters, "replacement").value_or("")));
  }
  if (parameters["case"] != "same") formula = std::format("{}({})", toString(parameters["case"]), formula);
  if (!parameters["keep-spaces"]) formula = std::format("trim({})", formula);
  Result result = withColumnChanged(executor, table, column.name, {formula, "column"}, formula);
  const auto count = [](const Column& text) { return formatCount(std::ssize(*text.dictionary)); };
  result.headlines.push_back(
      {"Spellings",
       std::format("{}, from {}", count(*std::get<Table>(result.output).find(column.name)), count(column))});
  return result;
}

}  // namespace

Analysis tidyAnalysis() {
  return {
      changingTable(
          {.id = "tidy",
           .title = "Tidy text",
           .help = "Trim spaces, change the case, or find and replace",
           .icon = "tidy",
           .purpose = Purpose::clean,
           .keywords = "trim strip whitespace lower upper case find replace substitute recode spelling",
           .fields = {changedColumnField("The column of text"),
                      {.id = "case",
                       .label = "Case",
                       .help = "Whether to change all letters to small ones or to capitals",
                       .kind = FieldKind::choice,
                       .defaultValue = "same",
                       .choices = {{"same", "As it is"}, {"lower", "lower case"}, {"upper", "UPPER CASE"}}},
                      {.id = "find",
                       .label = "Find",
                       .help = "The text to replace, wherever it is in a cell",
                       .kind = FieldKind::text,
                       .noneLabel = "Nothing"},
                      {.id = "replacement",
                       .label = "Replace with",
                       .help = "What takes its place; nothing by default",
                       .kind = FieldKind::text,
                       .noneLabel = "Nothing"},
                      {.id = "keep-spaces",
                       .label = "Keep spaces at the ends",
                       .help = "Do not trim the text",
                       .defaultValue = false}}}),
      runTidy};
}

}  // namespace warplens::analyses
