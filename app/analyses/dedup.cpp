#include "compute/dedup/dedup.hpp"

#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/analyses/support/key_conditions.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/words.hpp"
#include "compute/dedup/dedup_rows.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

std::vector<Column> chooseIds(const Table& table, const Json& parameters) {
  if (const auto names = optionalAt<std::vector<std::string>>(parameters, "columns")) {
    if (names->empty()) throw UsageError("columns", "choose the columns that make two rows the same");
    return namedColumns(table, *names);
  }
  if (table.columns.size() < 2) throw Error("a pair needs two columns, and the table has one");
  return {table.columns[0], table.columns[1]};
}

/// On the host: the ids and the count of the keys that occur most, if more than once.
Table mostRepeated(const Executor& executor, const std::vector<Column>& ids, const DedupedTable& found,
                   Index most) {
  const Buffer<Index> places = greatestRows(executor, Array(found.occurrences), most);
  const std::vector<Index> counts = executor.download(gatherAcross(executor, found.occurrences, places));
  Table pairs{namedColumns(found.kept, namesOf(ids))};
  pairs.append({"count", Array(found.occurrences)});
  return fetchRows(executor, pairs,
                   executor.download(places.first(std::ranges::find(counts, 1) - counts.begin())));
}

Json listPairs(const Table& pairs) {
  Json list = Json::array();
  for (Index row = 0; row < pairs.rows(); ++row) {
    Json ids = Json::array();
    for (std::size_t i = 0; i + 1 < pairs.columns.size(); ++i)
      ids.push_back(cellAsJson(pairs.columns[i], row));
    list.push_back({{"pair", ids}, {"count", cellAsJson(pairs.columns.back(), row)}});
  }
  return list;
}

/// The rule says which rows are duplicates. Pairs of ids have a faster algorithm than other keys.
struct DuplicateRule {
  std::vector<Column> keys;
  DedupParameters options;
  bool keepsMissing = false;
  bool isOfPairs = false;

  [[nodiscard]] DedupResult find(const Executor& executor) const {
    return isOfPairs ? dedup(executor, keys[0], keys[1], options)
                     : dedupRows(executor, keys, options.keepOrder, keepsMissing);
  }
};

DuplicateRule duplicateRuleOf(const Executor& executor, const Table& table, const Json& parameters) {
  DuplicateRule same{chooseIds(table, parameters),
                     {.unordered = parameters["unordered"],
                      .keepOrder = parameters["keep-order"],
                      .dropSelfPairs = parameters["drop-self-pairs"]},
                     parameters["keep-missing"]};
  const bool needsPairs = same.options.unordered || same.options.dropSelfPairs;
  if (needsPairs && same.keys.size() != 2)
    throw UsageError(same.options.unordered ? "unordered" : "drop-self-pairs", "this needs two columns");
  const auto holdsIds = [&](const Column& column) {
    const Summary summary = summarize(executor, column.values);
    return summary.whole && (!same.keepsMissing || summary.missing == 0);
  };
  // Columns that were not named may be measurements that only happen to come first, and pairs refuse those.
  same.isOfPairs = needsPairs || parameters["columns"].is_null() ||
                   (same.keys.size() == 2 && std::ranges::all_of(same.keys, holdsIds));
  return same;
}

DedupedTable keepFirstRows(const Executor& executor, const Table& table, const DuplicateRule& same,
                           const Json& summed) {
  if (same.isOfPairs && summed.empty())
    return dedupTable(executor, table, same.keys[0], same.keys[1], same.options);
  const DedupResult found = same.find(executor);
  DedupedTable deduped{static_cast<const DedupCounts&>(found), gatherAcross(executor, table, found.keptRows)};
  std::vector<Column> columns;
  for (const std::string name : summed) {
    columns.push_back(namedColumn(table, name, "sum"));
    if (columns.back().kind != ColumnKind::number)
      throw ParameterError("sum", std::format("column \"{}\" has no numbers to add up", name));
    if (std::ranges::count(same.keys, name, &Column::name) > 0)
      throw ParameterError("sum", std::format("column \"{}\" is one of the keys", name));
  }
  if (columns.empty()) return deduped;
  for (const Column& sum :
       sumOverDuplicates(executor, same.keys, same.options.unordered, found.keptRows, columns).columns)
    *std::ranges::find(deduped.kept.columns, sum.name, &Column::name) = sum;
  return deduped;
}

std::vector<std::string> conditionsOfRepeats(const Table& repeated, const DuplicateRule& same) {
  std::vector<std::string> names = namesOf(same.keys);
  std::vector<std::string> conditions = conditionOfEachRow(repeated, names);
  if (!same.options.unordered || same.keys[0].kind != same.keys[1].kind) return conditions;
  std::ranges::reverse(names);
  std::ranges::transform(
      conditions, conditionOfEachRow(repeated, names), conditions.begin(),
      [](const std::string& one, const std::string& reversed) { return one + " or " + reversed; });
  return conditions;
}

Result runDedup(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const DuplicateRule same = duplicateRuleOf(executor, table, parameters);
  const std::vector<Column>& ids = same.keys;
  const DedupedTable found = keepFirstRows(executor, table, same, parameters["sum"]);
  Table kept = found.kept;
  if (parameters["counts"]) kept.append({.name = "count", .values = Array(found.occurrences)});
  const Index rows = totalRows(executor, table);
  const Index keptRows = totalRows(executor, kept);
  const Table repeated = mostRepeated(executor, ids, found, parameters["top"]);
  const auto removed = [table, same](const Executor& later) {
    return gatherAcross(
        later, table,
        removedRows(later, same.keys, same.keepsMissing && !same.isOfPairs, same.find(later).keptRows));
  };

  Result result{
      .report = {{"columns", namesOf(ids)},
                 {"rows", rows},
                 {"kept", keptRows},
                 {"removed", found.removed},
                 {"missing", found.missing},
                 {"self_pairs", found.selfPairs},
                 {"most_repeated", listPairs(repeated)}},
      .headlines = {{"Rows", formatCount(rows)},
                    {"Kept", formatShare(keptRows, rows)},
                    {"Removed", formatShare(found.removed, rows)},
                    {same.isOfPairs ? "Missing an id" : "Lacking a value", formatShare(found.missing, rows)}},
      .line = std::format("on {}; {} removed, {} left", joinWith(", ", namesOf(ids)),
                          formatCount(rows - keptRows), formatCount(keptRows)),
      .details = [repeated] { return readableGrid(repeated); },
      .detailConditions = conditionsOfRepeats(repeated, same),
      .output = kept,
      .extras = {{"removed", removed}}};
  if (same.isOfPairs) {
    result.headlines.push_back({"Self-pairs", formatShare(found.selfPairs, rows)});
    result.view = model::PairData{ids[0].name, ids[1].name};
  }
  if (ids.size() != 2) result.unused = {"unordered", "drop-self-pairs"};
  return result;
}

/// A narrow table with two columns of ids is a list of pairs. In any other, only whole rows are surely the
/// same.
Json suggestDedup(const Executor& executor, const Value& data) {
  constexpr std::size_t widestList = 4;
  std::vector<Column> columns = std::get<Table>(data).columns;
  // A row that two appended files both have is a duplicate.
  if (columns.size() > 1) std::erase_if(columns, std::mem_fn(&Column::holdsSources));
  std::vector<std::string> names;
  for (const Column& column : std::span(columns).first(columns.size() <= widestList ? columns.size() : 0)) {
    const Summary summary = summarize(executor, column.values);
    if (summary.whole && summary.finite > 0 && !holdsTimes(column.kind)) names.push_back(column.name);
    if (names.size() == 2) return {{"columns", names}, {"keep-missing", true}};
  }
  return {{"columns", namesOf(columns)}, {"keep-missing", true}, {"keep-order", true}};
}

}  // namespace

Analysis dedupAnalysis() {
  return {
      {.id = "dedup",
       .title = "Dedup",
       .help = "Keep one row for each pair of ids, or each value of any columns",
       .icon = "dedup",
       .shortcut = "Ctrl+5",
       .purpose = Purpose::clean,
       .keywords = "duplicates distinct unique repeated rows pairs edges",
       .inputs = {{.accepts = {PortKind::table}}},
       .outputs = {{.kind = PortKind::table},
                   {"removed", PortKind::table, "Removed Rows",
                    "Write the rows that were removed, in the input's order"}},
       .fields = {{.id = "columns",
                   .label = "Rows are the same in",
                   .help = "The columns that make two rows the same; the first two by default",
                   .kind = FieldKind::column,
                   .count = Field::anyCount,
                   .acceptsText = true},
                  {.id = "keep-missing",
                   .label = "Keep rows that lack a value",
                   .help = "Take a missing value as a value, and do not drop its row; not with the next two",
                   .defaultValue = false},
                  {.id = "unordered",
                   .label = "(a, b) is the same as (b, a)",
                   .help = "The two columns draw on one set of ids, and their order does not matter",
                   .defaultValue = false},
                  {.id = "drop-self-pairs",
                   .label = "Drop self-pairs, such as (a, a)",
                   .help = "Remove every row whose two ids are equal",
                   .defaultValue = false},
                  {.id = "keep-order",
                   .label = "Keep the input's order",
                   .help = "Leave the kept rows in the input's order, instead of sorting them by pair",
                   .defaultValue = false},
                  {.id = "counts",
                   .label = "Count the repeats",
                   .help = "Add a column with how often each row's key occurred",
                   .defaultValue = false},
                  {.id = "sum",
                   .label = "Add up",
                   .help = "Add these columns up over the rows that are the same",
                   .kind = FieldKind::column,
                   .count = Field::anyCount,
                   .noneLabel = "Nothing"},
                  {.id = "top",
                   .label = "Repeats listed",
                   .help = "How many of the most repeated pairs to list",
                   .kind = FieldKind::integer,
                   .defaultValue = 10,
                   .min = 0,
                   .max = 10'000}},
       .views = {{ViewKind::pairs},
                 {ViewKind::rows, "Kept rows"},
                 {ViewKind::list, "Most repeated", "A click selects its rows"}},
       .hasButton = true,
       .keepsAllColumns = true,
       .startsInPlace = true,
       .hidesUnusedFields = true},
      runDedup,
      suggestDedup};
}

}  // namespace warplens::analyses
