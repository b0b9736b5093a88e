#include <format>

#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/comparison.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/engine/queries/handlers.hpp"
#include "app/model/conditions.hpp"
#include "compute/expression/evaluate.hpp"

namespace warplens::engine {
namespace {

void addSetsOf(const Executor& executor, const Column& column, std::vector<model::RowSet>& sets) {
  if (column.kind == ColumnKind::boolean) sets.push_back({column.name, expression::quoteName(column.name)});
  const bool hasFewTexts = column.dictionary && std::ssize(*column.dictionary) <= analyses::mostCategories;
  if (!column.holdsClusters && !hasFewTexts) return;
  const model::GroupList groups = analyses::describeGroups(analyses::shownGroups(executor, column));
  for (std::size_t group = 0; group < groups.list.size(); ++group) {
    const auto& [name, rows, label] = groups.list[group];
    if (rows > 0) {
      sets.push_back({std::format("{}: {}", column.name, label.empty() ? name : label),
                      model::groupCondition(groups, group)});
    }
  }
}

}  // namespace

model::RowSetsQuery::Answer answer(const QueryContext& context, const model::RowSetsQuery& query) {
  std::vector<model::RowSet> sets;
  // The user's own selections and clusters are the last columns, and are the likeliest to be wanted.
  for (const Column& column : context.snapshot.table(query.table).table.columns | std::views::reverse)
    addSetsOf(context.executor, column, sets);
  return sets;
}

model::CompareQuery::Answer answer(const QueryContext& context, const model::CompareQuery& query) {
  const Executor& executor = context.executor;
  const Snapshot& snapshot = context.snapshot;
  const JoinedTable& joined = snapshot.table(query.table);
  // The table's own selection is shared with its views, and no other may take its place there.
  const auto select = [&](const std::string& condition) {
    const bool isShared = condition == snapshot.document().at(query.table).selection;
    return isShared ? selectionOf(executor, snapshot, query.table, condition).selection
                    : selectRows(executor, joined.table, {condition});
  };
  const auto prepare = [&](const Column& column) {
    const model::ColumnInfo& info = columnOf(joined, column.name).info;
    return *snapshot.memo(info.maker.value_or(query.table))
                .get(executor, "comparable " + column.name, info.key, [&] {
                  ComparableColumn prepared = prepareForComparing(executor, column);
                  executor.finish();
                  return prepared;
                });
  };
  return analyses::compareSides(executor, joined.table, {query.a, query.b}, select, prepare);
}

}  // namespace warplens::engine
