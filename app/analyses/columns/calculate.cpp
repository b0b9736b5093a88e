#include <format>

#include "app/analyses/columns/new_column.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/words.hpp"

namespace warplens::analyses {
namespace {

struct Operation {
  const char* id;
  const char* label;
  /// The column is {0}, and the other column or the number is {1}.
  std::string_view formula;
};

constexpr auto operations =
    std::to_array<Operation>({{"plus", "Plus", "{0} + {1}"},
                              {"minus", "Minus", "{0} - {1}"},
                              {"times", "Times", "{0} * {1}"},
                              {"per", "Divided by", "if({1} == 0, na(), {0} / {1})"},
                              {"percent of", "As a percentage of", "if({1} == 0, na(), 100 * {0} / {1})"},
                              {"above", "Is above", "{0} > {1}"},
                              {"below", "Is below", "{0} < {1}"},
                              {"with", "Joined as text to", R"(concat({0}, " ", {1}))"},
                              {"share", "Percentage of its total", "100 * {0} / sum({0})"},
                              {"log", "Logarithm to base 10", "if({0} > 0, log10({0}), na())"},
                              {"rounded", "Rounded", "round({0})"}});

Result runCalculate(const Executor& executor, const Value& data, const Json& parameters,
                    const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const Operation& operation = *std::ranges::find_if(
      operations, [&](const Operation& one) { return parameters["operation"] == one.id; });
  const auto nameAt = [&](const char* id) {
    return expression::quoteName(namedColumn(table, parameters[id], id).name);
  };
  const bool takesTwo = operation.formula.find("{1}") != std::string_view::npos;
  const std::string first = nameAt("column");
  const std::string second = parameters["other"].is_null() ? toString(parameters["number"]) : nameAt("other");

  Result result = newColumn(
      executor, table, {std::vformat(operation.formula, std::make_format_args(first, second)), "operation"});
  result.line = std::format("{} {} {}", first, inLowerCase(operation.label), takesTwo ? second : "");
  if (!takesTwo) result.unused = {"other"};
  if (!takesTwo || !parameters["other"].is_null()) result.unused.emplace_back("number");
  return result;
}

Json suggestCalculate(const Executor& executor, const Value& data) {
  const std::vector<Column> columns = columnsByInterest(executor, std::get<Table>(data));
  return columns.empty() ? Json() : Json{{"column", columns.front().name}};
}

}  // namespace

Analysis calculateAnalysis() {
  Field operation{.id = "operation",
                  .label = "Operation",
                  .help = "What to do with it; a division by 0 gives a missing value",
                  .kind = FieldKind::choice,
                  .defaultValue = "times"};
  for (const Operation& one : operations) operation.choices.push_back({one.id, one.label});
  return {
      addingColumn(
          {.id = "calculate",
           .title = "Calculate",
           .help = "Add a sum, a difference, a product or a ratio of two columns, or the logarithm of one",
           .icon = "calculate",
           .keywords =
               "add subtract multiply divide ratio percent share log round concatenate arithmetic duration",
           .columnNaming = {.describingFields = {"column", "operation", "other"}},
           .fields = {{.id = "column",
                       .label = "Column",
                       .help = "The first column",
                       .kind = FieldKind::column,
                       .required = true,
                       .acceptsText = true},
                      operation,
                      {.id = "other",
                       .label = "Other column",
                       .help = "The second column",
                       .kind = FieldKind::column,
                       .noneLabel = "A number",
                       .acceptsText = true},
                      {.id = "number",
                       .label = "Number",
                       .help = "It stands in for the second column",
                       .kind = FieldKind::number,
                       .defaultValue = 1}},
           .hidesUnusedFields = true}),
      runCalculate, suggestCalculate};
}

}  // namespace warplens::analyses
