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
  const auto holdsIds = [&](const Column& column) { return summarize(executor, column.values).whole; };
  const auto keepsGaps = [&](const Column& column) {
    return same.keepsMissing && summarize(executor, column.values).missing > 0;
  };
  if (same.keys.size() == 2 && std::ranges::all_of(same.keys, holdsIds)) {
    same.isOfPairs = needsPairs || std::ranges::none_of(same.keys, keepsGaps);
  } else {
    // Columns that were not named may be measurements that only happen to come first, and pairs refuse those.
    same.isOfPairs = needsPairs || parameters["columns"].is_null();
  }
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
                    {same.isOfPairs ? "Missing an id" : "Missing a value", formatShare(found.missing, rows)}},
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
  if (same.keepsMissing && found.missing > 0) {
    result.notes.push_back(
        std::format("the options for pairs need both ids, so they removed {} with a missing id",
                    formatCount(found.missing, "row")));
  }
  if (ids.size() != 2) result.unused = {"unordered", "drop-self-pairs"};
  return result;
}

/// A list of pairs starts with two columns of ids of one kind, and has at most some weights beside them.
bool isListOfPairs(const Executor& executor, const std::vector<Column>& columns) {
  constexpr std::size_t widestList = 4;
  if (columns.size() < 2 || columns.size() > widestList || columns[0].kind != columns[1].kind) return false;
  const auto isNumeric = [](const Column& column) { return column.kind == ColumnKind::number; };
  const auto holdsIds = [&](const Column& column) {
    const Summary summary = summarize(executor, column.values);
    return (isNumeric(column) || column.kind == ColumnKind::text) && summary.whole && summary.finite > 0;
  };
  return holdsIds(columns[0]) && holdsIds(columns[1]) &&
         std::all_of(columns.begin() + 2, columns.end(), isNumeric);
}

/// In any table but a list of pairs, only whole rows are surely the same.
Json suggestDedup(const Executor& executor, const Value& data) {
  std::vector<Column> columns = std::get<Table>(data).columns;
  // A row that two appended files both have is a duplicate.
  if (columns.size() > 1) std::erase_if(columns, std::mem_fn(&Column::holdsSources));
  if (isListOfPairs(executor, columns))
    return {{"columns", namesOf({columns[0], columns[1]})}, {"keep-missing", true}};
  return {{"columns", namesOf(columns)}, {"keep-missing", true}, {"keep-order", true}};
}

}  // namespace

Analysis dedupAnalysis() {
  return {
      {.id = "dedup",
       .title = "Dedup",
       .help = "Remove duplicate rows, comparing all columns or only some",
       .icon = "dedup",
       .shortcut = "Ctrl+5",
       .purpose = Purpose::clean,
       .keywords = "duplicates distinct unique repeated rows pairs edges",
       .inputs = {{.accepts = {PortKind::table}}},
       .outputs = {{.kind = PortKind::table},
                   {"removed", PortKind::table, "Removed Rows",
                    "Write the rows that were removed, in the input's order"}},
       .fields =
           {{.id = "columns",
             .label = "Columns to compare",
             .help = "Rows are duplicates if they are equal in these columns; the first two by default",
             .kind = FieldKind::column,
             .count = Field::anyCount,
             .acceptsText = true},
            {.id = "keep-missing",
             .label = "Keep rows with empty cells",
             .help =
                 "Compare missing values like any others; the two options for pairs still remove such rows",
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
