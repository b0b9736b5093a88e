#include "app/analyses/volumes/support/foreground.hpp"

#include "compute/components/labels.hpp"
#include "compute/regions/within.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

Foreground wholeForeground(const Executor& executor, const Value& value) {
  if (const auto* volume = std::get_if<Volume>(&value)) return {*volume, nonZero(executor, *volume)};
  if (const auto* mask = std::get_if<VoxelMask>(&value))
    return {mask->volume, mask->found.masks.foreground, mask->settings.within, mask->settings.connectivity};
  const auto& labels = std::get<VoxelLabels>(value);
  if (const auto* objects = std::get_if<Labeling>(&labels.content))
    return {labels.volume, objects->mask(), labels.region, labels.connectivity, *objects};
  const std::vector<double>& bounds = std::get<Phases>(labels.content).bounds;
  const double darkest = bounds.empty() ? infinity : bounds.front();
  const Segmentation found =
      hysteresis(executor, labels.volume, {.low = darkest, .high = darkest, .within = labels.region});
  return {labels.volume, found.masks.foreground, labels.region};
}

}  // namespace

Foreground Foreground::of(const Executor& executor, const Value& value, const RunContext& context) {
  Foreground foreground = wholeForeground(executor, value);
  const Region own = regionOf(executor, context);
  if (!own) return foreground;
  foreground.region = inRegion(executor, *own, foreground.region);
  foreground.mask = both(executor, foreground.mask, *own);
  if (foreground.labels) foreground.labels = restrictedTo(executor, *foreground.labels, *own);
  return foreground;
}

Foreground Foreground::withoutMissing(const Executor& executor) const {
  if (summarize(executor, volume.values).missing == 0) return *this;
  const Mask present =
      hysteresis(executor, volume,
                 {.low = -infinity, .high = -infinity, .mode = HysteresisMode::classify, .within = region})
          .masks.weak;
  if (countVoxels(executor, present) == 0) throw Error("all of its voxels are missing");
  Foreground rest{volume, both(executor, mask, present), present, connectivity};
  if (labels) rest.labels = restrictedTo(executor, *labels, present);
  return rest;
}

Labeling Foreground::objects(const Executor& executor) const {
  return labels ? *labels : labelComponents(executor, mask, connectivity);
}

VoxelMask Foreground::withMask(const Executor& executor, const Mask& other) const {
  return {volume,
          {.masks = {other, other, other, other}, .foreground = countVoxels(executor, other)},
          {.connectivity = connectivity, .within = region}};
}

Region regionOf(const Executor& executor, const RunContext& context) {
  const auto found = context.inputs.find(model::regionInput);
  if (found == context.inputs.end()) return std::nullopt;
  Mask region = wholeForeground(executor, found->second).mask;
  if (countVoxels(executor, region) == 0) throw ParameterError(model::regionInput, "the region has no voxel");
  return region;
}

Index countRegion(const Executor& executor, const Volume& volume, const Region& region) {
  return region ? countVoxels(executor, *region) : voxelCount(volume.shape);
}

model::Input scanInput(std::vector<PortKind> accepts) {
  return {.accepts = std::move(accepts), .label = "Volume"};
}

model::Input maskInput(std::string id, std::string label, std::string help) {
  return {.id = std::move(id),
          .accepts = {PortKind::mask, PortKind::labels, PortKind::volume},
          .label = std::move(label),
          .help = std::move(help)};
}

model::Input withinInput() {
  model::Input input =
      maskInput(model::regionInput, "Within", "Count only the voxels of this mask; shares are then of those");
  input.noneLabel = "All voxels";
  return input;
}

}  // namespace warplens::analyses
