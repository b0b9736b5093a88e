#include "app/analyses/support/describe.hpp"
#include "app/engine/queries/handlers.hpp"
#include "compute/groups/split.hpp"

namespace warplens::engine {

model::HistogramQuery::Answer answer(const QueryContext& context, const model::HistogramQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  const Computed& computed = snapshot.result(query.step);
  const std::optional<analyses::CountedColumn>& counted = computed.result.counted;
  if (!counted) throw Error("this analysis has no histogram");
  model::LinkedHistogram linked{computed.key(), std::get<model::HistogramData>(computed.info->view)};
  if (query.visible) linked.whole.column.categories = analyses::categoriesOf(counted->column, query.visible);

  const model::NodeId data = snapshot.document().dataOf(query.step);
  const bool hasEveryRow = !computed.info->isOfSomeRows && computed.dataKey == snapshot.result(data).key();
  if (const auto selected = shownSelection(executor, snapshot, data, hasEveryRow ? query.condition : "")) {
    linked.selected =
        splitHistogram(executor, counted->column.values, linked.whole.histogram, counted->parameters,
                       counted->groups ? counted->groups->view() : GroupsView{}, filterOf(selected));
  }
  return linked;
}

}  // namespace warplens::engine
