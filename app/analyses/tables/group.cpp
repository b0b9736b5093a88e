#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/analyses/support/grouping.hpp"
#include "app/model/measures.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

/// The headings of a pivot are the values of a key, so only this line tells what its cells measure.
std::string describePivot(const Table& keys, const expression::Item& across,
                          const std::vector<expression::Item>& measures) {
  std::vector<std::string> names(measures.size());
  std::ranges::transform(measures, names.begin(), &expression::Item::name);
  const std::string down = keys.columns.empty() ? "" : joinWith(", ", namesOf(keys.columns)) + " and ";
  return std::format("{} by {}{}", joinWith(", ", names), down, across.name());
}

Result runGroup(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  Table keys;
  for (const expression::Item& key : itemsOf(parameters, "by"))
    keys.append(evaluateKey(executor, table, key, "by"));
  std::vector<Measure> measures;
  for (const expression::Item& measure : itemsOf(parameters, "measures"))
    measures.push_back(evaluateMeasure(executor, table, measure, "measures"));
  if (keys.columns.empty() && measures.empty()) throw UsageError("by", "choose a key or a measure");

  const std::vector<expression::Item> across = itemsOf(parameters, "pivot");
  if (across.size() > 1) throw UsageError("pivot", "a pivot has one column");
  if (!across.empty() && measures.empty()) throw UsageError("measures", "a pivot needs a measure");
  const Table groups =
      across.empty() ? groupBy(executor, keys, measures, table.rows())
                     : pivot(executor, keys, evaluateKey(executor, table, across.front(), "pivot"), measures);

  const Index rows = totalRows(executor, table);
  const Index count = totalRows(executor, groups);
  constexpr Index listedRows = 100;
  const std::string keyNames = keys.columns.empty() ? "nothing" : joinWith(", ", namesOf(keys.columns));
  const std::string what = across.empty()
                               ? "by " + keyNames
                               : describePivot(keys, across.front(), itemsOf(parameters, "measures"));
  return {.report = {{"rows", rows}, {"groups", count}, {"columns", namesOf(groups.columns)}},
          .headlines = {{"Rows", formatCount(rows)}, {"Groups", formatCount(count)}},
          .line = std::format("{}; {}", what, formatCount(count, "group")),
          .details = [first = fetchRows(executor, groups, 0, listedRows)] { return readableGrid(first); },
          .output = groups};
}

Json suggestGroup(const Executor& executor, const Value& data) {
  const auto& table = std::get<Table>(data);
  return {{"by", expression::quoteName(likelyKeys(executor, table).front())},
          {"measures", expression::joinList({model::countOfRows()})}};
}

}  // namespace

Analysis groupAnalysis() {
  return {
      {.id = "group",
       .title = "Group",
       .help = "Make a table with a row for each group, and its counts, sums or means",
       .icon = "group",
       .shortcut = "Ctrl+G",
       .purpose = Purpose::summarise,
       .keywords = "pivot table crosstab aggregate summarize rollup subtotal total average count per by",
       .inputs = {{.accepts = {PortKind::table}}},
       .outputs = {{.kind = PortKind::table}},
       .fields = {{.id = "by",
                   .label = "A row for each",
                   .help = "The keys, such as shop, month(at) as month; with none, all rows are one group",
                   .kind = FieldKind::key,
                   .isList = true},
                  {.id = "measures",
                   .label = "Measures",
                   .help = "Such as count() as n, mean(fare): count, distinct, sum, mean, sd, min, max, "
                           "median, quantile, first or last",
                   .kind = FieldKind::measure,
                   .defaultValue = "count()",
                   .isList = true},
                  {.id = "pivot",
                   .label = "Pivot: a column for each",
                   .help = "Make a column for each value of this key",
                   .kind = FieldKind::key,
                   .noneLabel = "Nothing"}},
       .views = {{ViewKind::rows, "Groups"}},
       .groupKeysField = "by"},
      runGroup,
      suggestGroup};
}

}  // namespace warplens::analyses
