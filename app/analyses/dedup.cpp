#include "compute/dedup/dedup.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

std::vector<Column> chooseIds(const Table& table, const Json& parameters) {
  if (const auto names = optionalAt<std::vector<std::string>>(parameters, "columns"))
    return namedColumns(table, *names);
  if (table.columns.size() < 2) throw Error("a pair needs two columns, and the table has one");
  return {table.columns[0], table.columns[1]};
}

/// On the host: the two ids and the count of the pairs that occur most, if more than once.
Table mostRepeated(const Executor& executor, const std::vector<Column>& ids, const DedupedTable& found,
                   Index most) {
  Buffer<Index> places = greatestRows(executor, Array(found.occurrences), most);
  const std::vector<Index> counts = executor.download(gather(executor, found.occurrences, places));
  places = places.first(std::ranges::find(counts, 1) - counts.begin());
  Table pairs = gather(executor, Table{namedColumns(found.kept, namesOf(ids))}, places);
  pairs.append({"count", Array(gather(executor, found.occurrences, places))});
  return std::get<Table>(toHost(executor, pairs));
}

Json listPairs(const Table& pairs) {
  Json list = Json::array();
  for (Index row = 0; row < pairs.rows(); ++row) {
    const auto cell = [&](int column) { return cellAsJson(pairs.columns[column], row); };
    list.push_back({{"pair", Json::array({cell(0), cell(1)})}, {"count", cell(2)}});
  }
  return list;
}

Result runDedup(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const std::vector<Column> ids = chooseIds(table, parameters);
  const DedupParameters options{.unordered = parameters["unordered"],
                                .keepOrder = parameters["keep-order"],
                                .dropSelfPairs = parameters["drop-self-pairs"]};
  const DedupedTable found = dedupTable(executor, table, ids[0], ids[1], options);

  Table kept = found.kept;
  if (parameters["counts"]) kept.append({.name = "count", .values = Array(found.occurrences)});
  const Index rows = table.rows();
  const Table repeated = mostRepeated(executor, ids, found, parameters["top"]);
  const auto removed = [table, ids, options](const Executor& later) {
    const Buffer<Index> keptRows = dedup(later, ids[0], ids[1], options).keptRows;
    return gather(later, table, removedRows(later, ids[0], ids[1], keptRows));
  };
  return {.report = {{"columns", namesOf(ids)},
                     {"rows", rows},
                     {"kept", kept.rows()},
                     {"removed", found.removed},
                     {"missing", found.missing},
                     {"self_pairs", found.selfPairs},
                     {"most_repeated", listPairs(repeated)}},
          .headlines = {{"Rows", formatCount(rows)},
                        {"Kept", formatShare(kept.rows(), rows)},
                        {"Removed", formatShare(found.removed, rows)},
                        {"Missing an id", formatShare(found.missing, rows)},
                        {"Self-pairs", formatShare(found.selfPairs, rows)}},
          .details = [repeated] { return readableGrid(repeated); },
          .output = kept,
          .extras = {{"removed", removed}},
          .view = model::PairData{ids[0].name, ids[1].name}};
}

/// The first two columns that can hold ids.
Json suggestDedup(const Executor& executor, const Value& data) {
  std::vector<std::string> names;
  for (const Column& column : std::get<Table>(data).columns) {
    const Summary summary = summarize(executor, column.values);
    if (summary.whole && summary.finite > 0) names.push_back(column.name);
    if (names.size() == 2) return {{"columns", names}};
  }
  return Json::object();
}

}  // namespace

Analysis dedupAnalysis() {
  return {{.id = "dedup",
           .title = "Dedup",
           .help = "Keep one row for each pair of ids",
           .icon = "dedup",
           .shortcut = "Ctrl+5",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::table},
                       {"removed", PortKind::table, "Removed Rows",
                        "Write the rows that were removed, in the input's order"}},
           .fields = {{.id = "columns",
                       .label = "Id pair",
                       .help = "The two columns of ids, whole numbers or text; the first two by default",
                       .kind = FieldKind::column,
                       .count = 2,
                       .acceptsText = true},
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
                       .label = "Count each pair",
                       .help = "Add a column with how often each pair occurred",
                       .defaultValue = false},
                      {.id = "top",
                       .label = "Pairs listed",
                       .help = "How many of the most repeated pairs to list",
                       .kind = FieldKind::integer,
                       .defaultValue = 10,
                       .min = 0,
                       .max = 10'000}},
           .views = {{ViewKind::pairs},
                     {ViewKind::rows, "Kept rows"},
                     {ViewKind::list, "Most repeated", "The pairs that occur more than once"}},
           .keepsAllColumns = true},
          runDedup,
          suggestDedup};
}

}  // namespace warplens::analyses
