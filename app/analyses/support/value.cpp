#include "app/analyses/support/value.hpp"

#include <numeric>

#include "app/analyses/support/columns.hpp"
#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"
#include "compute/join/join.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

Column namesOfClusters(const Executor& executor, const Column& clusters) {
  std::vector<std::int32_t> labels(clusters.clusterNames->size());
  std::iota(labels.begin(), labels.end(), 0);
  const Table names{{{"label", Array(executor.upload(labels))},
                     textColumn(executor.alone(), clusters.name + " name", *clusters.clusterNames)}};
  return join(executor, {{clusters}}, ownShare(executor, names),
              {{clusters.name}, {"label"}, {names.columns.back().name}})
      .table.columns.back();
}

struct Painter {
  const Executor& executor;
  bool keepsCrop = false;

  [[nodiscard]] Volume framed(const Volume& volume, std::uint8_t padding = 0) const {
    return keepsCrop ? volume : uncrop(executor, volume, padding);
  }

  Dataset operator()(const AddedColumns& added) const { return Table{added.columns}; }

  Dataset operator()(const VoxelMask& mask) const {
    return framed(mask.volume.withValues(paintMask(executor, mask.found)));
  }

  Dataset operator()(const VoxelLabels& labels) const {
    const Volume& volume = labels.volume;
    if (const auto* phases = std::get_if<Phases>(&labels.content)) {
      const Array clusters = paintPhases(executor, volume.values, *phases);
      return framed(volume.withValues(paddedOutside(executor, clusters, labels.region, PhasesView::none)),
                    PhasesView::none);
    }
    return framed(volume.withValues(paintLabels(executor, std::get<Labeling>(labels.content))));
  }

  Dataset operator()(const auto& data) const { return data; }
};

}  // namespace

Value toValue(Dataset data) {
  return std::visit([](auto& held) -> Value { return std::move(held); }, data);
}

Dataset toDataset(const Executor& executor, const Value& value) {
  return std::visit(Painter{executor}, value);
}

Dataset toExport(const Executor& executor, const Value& value, bool keepsCrop) {
  Dataset data = std::visit(Painter{executor, keepsCrop}, value);
  auto* table = std::get_if<Table>(&data);
  if (table == nullptr) return data;
  for (const Column& column : std::vector(table->columns)) {
    if (!column.clusterNames) continue;
    const auto place = table->find(column.name) - table->columns.data();
    table->append(namesOfClusters(executor, column));
    std::rotate(table->columns.begin() + place + 1, table->columns.end() - 1, table->columns.end());
  }
  return data;
}

}  // namespace warplens::analyses
