#include "app/analyses/support/describe.hpp"
#include "app/engine/queries/handlers.hpp"
#include "compute/groups/split.hpp"
#include "compute/histogram/weighted.hpp"

namespace warplens::engine {

model::HistogramQuery::Answer answer(const QueryContext& context, const model::HistogramQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  const Computed& computed = snapshot.result(query.step);
  const std::optional<analyses::CountedColumn>& counted = computed.result.counted;
  if (!counted) throw Error("this analysis has no histogram");
  model::LinkedHistogram linked{computed.key(), std::get<model::HistogramData>(computed.info->view)};
  if (query.visible) linked.whole.column.categories = analyses::categoriesOf(counted->column, query.visible);

  const std::optional<KeyedSelection> selected =
      selectionForChart(executor, snapshot, query.step, query.condition);
  if (!selected) return linked;
  const Array& values = counted->column.values;
  const GroupsView groups = counted->groups ? counted->groups->view() : GroupsView{};
  linked.selected = splitHistogram(executor, values, linked.whole.histogram, counted->parameters, groups,
                                   filterOf(selected));
  if (counted->weights) {
    linked.selectedSums = weighHistogram(executor, values, counted->weights->values, linked.whole.histogram,
                                         counted->parameters, groups, filterOf(selected));
  }
  return linked;
}

model::ChartQuery::Answer answer(const QueryContext& context, const model::ChartQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  const Computed& computed = snapshot.result(query.step);
  if (!computed.result.measureCells) throw Error("this analysis has no chart");
  const std::optional<KeyedSelection> selected =
      selectionForChart(executor, snapshot, query.step, query.condition);
  return {computed.key(), selected ? computed.result.measureCells(executor, filterOf(selected))
                                   : std::vector<model::ChartCell>()};
}

}  // namespace warplens::engine
