#include "app/analyses/support/value.hpp"

#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"

namespace warplens::analyses {
namespace {

struct Painter {
  const Executor& executor;

  Dataset operator()(const AddedColumns& added) const { return Table{added.columns}; }

  Dataset operator()(const VoxelMask& mask) const {
    return uncrop(executor, mask.volume.withValues(paintMask(executor, mask.found)));
  }

  Dataset operator()(const VoxelLabels& labels) const {
    const Volume& volume = labels.volume;
    if (const auto* phases = std::get_if<Phases>(&labels.content)) {
      return uncrop(executor, volume.withValues(paintPhases(executor, volume.values, *phases)),
                    PhasesView::none);
    }
    return uncrop(executor, volume.withValues(paintLabels(executor, std::get<Labeling>(labels.content))));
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

}  // namespace warplens::analyses
