#include "compute/dedup/dedup.hpp"

#include "app/project/analyses/analyses.hpp"
#include "app/project/columns.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"
#include "compute/rows/gather.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

std::vector<Column> chooseIds(const Table& table, const Json& parameters) {
  if (const auto names = optionalAt<std::vector<std::string>>(parameters, "columns"))
    return namedColumns(table, *names);
  if (table.columns.size() < 2) throw Error("a pair needs two columns, and the table has one");
  return {table.columns[0], table.columns[1]};
}

Result run(const Executor& executor, const Dataset& data, const Json& parameters,
           const Preview& /*preview*/) {
  const auto& table = std::get<Table>(data);
  const std::vector<Column> ids = chooseIds(table, parameters);
  const DedupResult found =
      dedup(executor, ids[0], ids[1],
            {.unordered = parameters["unordered"], .keepOrder = parameters["keep-order"]});

  Table kept = gather(executor, table, found.keptRows);
  if (parameters["counts"]) kept.append({.name = "count", .values = Array(found.occurrences)});
  const Index rows = table.rows();
  return {.report = {{"columns", namesOf(ids)},
                     {"rows", rows},
                     {"kept", kept.rows()},
                     {"removed", found.removed},
                     {"missing", found.missing},
                     {"self_pairs", found.selfPairs}},
          .figures = {{"Rows", formatCount(rows)},
                      {"Kept", formatShare(kept.rows(), rows)},
                      {"Removed", formatShare(found.removed, rows)},
                      {"Missing an id", formatShare(found.missing, rows)},
                      {"Self-pairs", formatShare(found.selfPairs, rows)}},
          .output = kept};
}

/// The first two columns that can hold ids.
Json suggest(const Executor& executor, const Dataset& data) {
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
  return {.id = "dedup",
          .title = "Dedup",
          .help = "Keep one row for each pair of ids",
          .accepts = {DataKind::table},
          .fields = {{.id = "columns",
                      .label = "Id pair",
                      .help = "The two columns of ids, whole numbers or text; the first two by default",
                      .kind = FieldKind::column,
                      .count = 2,
                      .acceptsText = true},
                     {.id = "unordered",
                      .label = "(a, b) is the same as (b, a)",
                      .help = "The two columns draw on one set of ids, and their order does not matter",
                      .fallback = false},
                     {.id = "keep-order",
                      .label = "Keep the input's order",
                      .help = "Leave the kept rows in the input's order, instead of sorting them by pair",
                      .fallback = false},
                     {.id = "counts",
                      .label = "Count each pair",
                      .help = "Add a column with how often each pair occurred",
                      .fallback = false}},
          .run = run,
          .suggest = suggest};
}

}  // namespace warplens::project
