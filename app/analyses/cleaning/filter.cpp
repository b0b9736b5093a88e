#include <format>

#include "app/analyses/cleaning/in_place.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/model/conditions.hpp"
#include "app/model/positions.hpp"
#include "base/format.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

using model::Combine;

bool hasRange(const Column& column) {
  return column.kind != ColumnKind::text && column.kind != ColumnKind::boolean;
}

bool hasCategories(const Executor& executor, const Column& column) {
  constexpr Index fewNumbers = 50;
  const Summary summary = summarize(executor, column.values);
  return !hasRange(column) || (column.kind == ColumnKind::number && summary.whole &&
                               summary.storedMax - summary.storedMin < fewNumbers);
}

std::string rangeRule(const Column& column, const Json& parameters) {
  const auto end = [&](const char* id) {
    const double position = model::readPosition(describeColumn(column), parameters[id], id);
    // A float32 that reads 0.7 is a little less, and must not fall outside a range that ends there.
    if (column.values.type() == ScalarType::float32 &&
        std::abs(position) <= std::numeric_limits<float>::max())
      return std::format("{}", double{static_cast<float>(position)});
    if (!holdsTimes(column.kind)) return toString(parameters[id]);
    return expression::quoteText(toString(model::positionToJson(describeColumn(column), position)));
  };
  const std::string name = expression::quoteName(column.name);
  if (parameters["to"].is_null())
    return parameters["from"].is_null() ? "" : std::format("{} >= {}", name, end("from"));
  // Up to a day means up to its end.
  constexpr std::size_t dateLength = 10;
  const bool isUpToDay = column.kind == ColumnKind::timestamp && parameters["to"].is_string() &&
                         toString(parameters["to"]).size() == dateLength;
  std::string upper =
      isUpToDay ? std::format("date({}) <= {}", name, expression::quoteText(toString(parameters["to"])))
                : std::format("{} <= {}", name, end("to"));
  if (parameters["from"].is_null()) return upper;
  return isUpToDay ? std::format("{} >= {} and {}", name, end("from"), upper)
                   : std::format("{} <= {}", end("from"), upper);
}

std::string columnRule(const Column& column, const Json& parameters) {
  const std::string name = expression::quoteName(column.name);
  std::string rule = hasRange(column) ? rangeRule(column, parameters) : "";
  if (!parameters["values"].empty()) {
    std::vector<std::string> literals;
    for (const std::string value : parameters["values"])
      literals.push_back(model::literalOf(column.kind, value));
    rule = model::combine(rule, Combine::intersect, model::oneOfCondition(name, literals));
  }
  if (parameters["if-missing"] == "yes")
    return model::combine(rule, Combine::add, std::format("ismissing({})", name));
  return parameters["if-missing"] == "no" && rule.empty() ? std::format("not ismissing({})", name) : rule;
}

/// Says which of the form's controls fit the column, and what they offer.
void describeControls(const Executor& executor, const Column& column, Result& result) {
  const Summary summary = summarize(executor, column.values);
  result.unused.clear();
  if (!hasRange(column)) {
    result.unused = {"from", "to"};
  } else if (summary.finite > 0) {
    result.chosen = {{"from", model::positionToJson(describeColumn(column), summary.min)},
                     {"to", model::positionToJson(describeColumn(column), summary.max)}};
  }
  if (!hasCategories(executor, column)) {
    result.unused.emplace_back("values");
    return;
  }
  constexpr Index mostOffered = 2000;
  const Groups groups = findGroups(executor, column, mostOffered);
  const model::ColumnInfo info = describeColumn(column);
  for (const Group& group : groups.list) {
    const std::string named =
        column.kind == ColumnKind::number ? info.nameOfValue(std::stod(group.name)) : "";
    result.offered["values"].push_back(
        {group.name, std::format("{} ({})", named.empty() ? group.name : named, formatCount(group.rows))});
  }
  if (groups.others > 0) {
    result.notes.push_back(
        std::format("the list has only the {} commonest values", formatCount(mostOffered)));
  }
}

template <bool Excludes>
Result runFilter(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  Result result = unchanged(executor, table);
  result.unused = {"from", "to", "values", "if-missing"};
  std::string rule;
  Index empty = 0;
  if (const auto name = optionalAt<std::string>(parameters, "column")) {
    const Column column = namedColumn(table, *name, "column");
    describeControls(executor, column, result);
    rule = columnRule(column, parameters);
    if (!Excludes && !rule.empty() && parameters["if-missing"] == "unset")
      empty = summarize(executor, column.values).missing;
  }
  const auto condition = optionalAt<std::string>(parameters, "condition");
  if (rule.empty() && !condition) return result;
  // The condition is parsed alone first, so that a syntax error refers to the text that the user typed.
  if (condition && (Excludes || !rule.empty())) expression::parse({*condition, "condition"});
  if (condition) rule = model::combine(rule, Combine::intersect, *condition);

  const Selection kept = selectRows(
      executor, table,
      {Excludes ? model::combine("", Combine::subtract, rule) : rule, condition ? "condition" : "column"});
  const Index rows = totalRows(executor, table);
  const Index removed = rows - kept.count;
  if (removed > 0) result.output = gather(executor, table, positionsOfOnes(executor, kept.flags));
  result.report = {{"rule", rule}, {"rows", rows}, {"kept", kept.count}, {"removed", removed}};
  result.headlines = {{"Removed", formatShare(removed, rows)}, {"Left", formatShare(kept.count, rows)}};
  const std::string ofThem = empty > 0 ? std::format(" ({} empty)", formatCount(empty)) : "";
  result.line =
      std::format("{}; {} removed{}, {} left", rule, formatCount(removed), ofThem, formatCount(kept.count));
  if (empty > 0)
    result.headlines.insert(result.headlines.begin() + 1, {"Of them, empty", formatCount(empty)});
  return result;
}

/// The two labels say what becomes of the rows with a missing value if the rule takes them, and if it does
/// not.
model::Descriptor filtering(model::Descriptor descriptor, const std::string& ifTaken,
                            const std::string& ifNot) {
  descriptor.purpose = Purpose::clean;
  descriptor.hidesUnusedFields = true;
  descriptor.fields = {
      changedColumnField("The column that the range, the values or the test for missing is about"),
      {.id = "from",
       .label = "From",
       .help = "The minimum value",
       .kind = FieldKind::number,
       .acceptsTimes = true,
       .clearedBy = "column"},
      {.id = "to",
       .label = "To",
       .help = "The maximum value",
       .kind = FieldKind::number,
       .acceptsTimes = true,
       .clearedBy = "column"},
      {.id = "values",
       .label = "Values",
       .help = "The rows with one of these values",
       .kind = FieldKind::text,
       .count = Field::anyCount,
       .clearedBy = "column",
       .isListedByResult = true},
      {.id = "if-missing",
       .label = "Empty cells",
       .help = "Whether rows with an empty cell count as a match; by default they match no range or value",
       .kind = FieldKind::choice,
       .defaultValue = "unset",
       .choices = {{"unset", "Treat as no match"}, {"yes", ifTaken}, {"no", ifNot}},
       .clearedBy = "column"},
      {.id = "condition",
       .label = "Expression",
       .help = "A condition that the rows meet as well, such as miles < 200",
       .kind = FieldKind::expression}};
  return changingTable(std::move(descriptor));
}

}  // namespace

Analysis keepAnalysis() {
  return {filtering({.id = "keep",
                     .title = "Keep only",
                     .help = "Keep the rows in a range, in some categories, or with no missing value",
                     .icon = "keep",
                     .keywords = "filter where subset select rows include"},
                    "Keep their rows", "Remove their rows"),
          runFilter<false>};
}

Analysis excludeAnalysis() {
  return {filtering({.id = "exclude",
                     .title = "Exclude",
                     .help = "Remove the rows in a range, in some categories, or with a missing value",
                     .icon = "exclude",
                     .keywords = "filter drop delete remove rows outliers blanks null"},
                    "Remove their rows", "Keep their rows"),
          runFilter<true>};
}

}  // namespace warplens::analyses
