#include "app/analyses/support/comparison.hpp"

#include "app/analyses/support/describe.hpp"
#include "base/expression/syntax.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {

model::Comparison compareSides(const Executor& executor, const Table& table,
                               const std::array<std::string, 2>& conditions,
                               const std::function<Selection(const std::string& condition)>& select,
                               const std::function<ComparableColumn(const Column&)>& prepare) {
  const Selection a = select(conditions[0]);
  const std::optional<Selection> b =
      conditions[1].empty() ? std::nullopt : std::optional(select(conditions[1]));
  std::set<std::string> read = expression::namesIn(conditions[0]);
  read.merge(expression::namesIn(conditions[1]));

  std::vector<ComparableColumn> columns;
  for (const Column& column : table.columns) {
    if (!read.contains(column.name)) columns.push_back(prepare(column));
  }
  model::Comparison comparison{a.count, b ? b->count : totalRows(executor, table) - a.count};
  for (auto column = columns.begin(); Difference& one : compareRows(executor, columns, a, b)) {
    comparison.columns.push_back({describeColumn((column++)->column), one.separation, one.meanA, one.meanB,
                                  one.effect, one.p, std::move(one.sharesA), std::move(one.sharesB),
                                  std::move(one.categories)});
  }
  std::ranges::stable_sort(comparison.columns, std::greater{}, &model::ComparedColumn::separation);
  return comparison;
}

}  // namespace warplens::analyses
