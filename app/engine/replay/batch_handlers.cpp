#include "app/engine/replay/batch_handlers.hpp"

#include "app/engine/replay/collector.hpp"
#include "app/engine/replay/pool.hpp"

namespace warplens::engine {

model::FileResults answer(const QueryContext& context, const model::ApplyStepsQuery& query) {
  model::Document document;
  for (const model::Node& node : query.nodes) document.put(node);
  Batch batch(
      context.settings, {},
      [&](std::string_view stage, double fraction) {
        constexpr Index steps = 1000;
        context.executor.report(stage, static_cast<Index>(fraction * steps), steps);
      },
      context.executor.shards());
  return Collector(std::move(document), query.source, query.poolsRows)
      .collect(batch, query.input, query.name, query.partStem);
}

model::BatchTables answer(const QueryContext& /*context*/, const model::PoolQuery& query) {
  return writeBatchTables(Executor(Device::cpu), query.files,
                          [&](const std::string& name) { return query.folder / name; });
}

}  // namespace warplens::engine
