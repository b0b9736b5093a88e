#include "app/analyses/volumes/support/align.hpp"

#include <format>

#include "app/analyses/volumes/support/foreground.hpp"
#include "app/io/volumes/units.hpp"
#include "base/format.hpp"
#include "compute/components/labels.hpp"
#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"
#include "compute/regions/within.hpp"

namespace warplens::analyses {
namespace {

Volume& volumeOf(Value& value) {
  if (auto* mask = std::get_if<VoxelMask>(&value)) return mask->volume;
  if (auto* labels = std::get_if<VoxelLabels>(&value)) return labels->volume;
  return std::get<Volume>(value);
}

bool isNear(const Vector3& a, const Vector3& b, double factorOfB, const Vector3& voxel) {
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return std::abs(a.at(axis) - b.at(axis) * factorOfB) <= voxel.at(axis) / 100;
  });
}

/// Many programs write a mask with no placement, which cannot be told from one that states this.
bool hasDefaultPlacement(const Geometry& geometry) {
  return geometry.origin == Vector3{} && geometry.direction == Geometry().direction;
}

bool isShifted(const Geometry& own, const Geometry& theirs) {
  const double edge = std::ranges::min(own.spacing);
  return !isNear(own.origin, theirs.origin, io::conversionFactor(theirs.unit, own.unit), {edge, edge, edge});
}

bool isTurned(const Geometry& own, const Geometry& theirs) {
  return !std::ranges::equal(own.direction, theirs.direction,
                             [](const Vector3& a, const Vector3& b) { return isNear(a, b, 1, {1, 1, 1}); });
}

/// Says how the other volume's grid differs from the first's, or gives an empty text if they agree.
std::string describeMisfit(const Volume& first, const Volume& other) {
  if (other.wholeShape() != first.wholeShape()) {
    return std::format("has {} voxels, and not {}", formatShape(other.wholeShape()),
                       formatShape(first.wholeShape()));
  }
  const Geometry own = first.wholeGeometry();
  const Geometry theirs = other.wholeGeometry();
  const double factor = io::conversionFactor(theirs.unit, own.unit);
  if (theirs.hasSize() && !isNear(own.spacing, theirs.spacing, factor, own.spacing))
    return std::format("has voxels of {}, and not {}", formatSpacing(theirs), formatSpacing(own));
  if (hasDefaultPlacement(theirs)) return {};
  if (isShifted(own, theirs)) return "lies elsewhere in the world";
  return isTurned(own, theirs) ? "is turned another way" : "";
}

/// Tells whether a volume that fits may yet have been meant to lie otherwise. Its origin counts only if its
/// file names a coordinate system.
bool mayBeMisplaced(const Geometry& own, const Geometry& theirs) {
  return isTurned(own, theirs) || (theirs.anatomical && isShifted(own, theirs));
}

Value cropped(const Executor& executor, Value value, const Box& box) {
  const Volume whole = volumeOf(value);
  if (whole.box() == box) return value;
  if (std::holds_alternative<Volume>(value)) return crop(executor, whole, box);
  const Foreground all = Foreground::of(executor, value);
  Foreground part{.volume = crop(executor, whole, box), .connectivity = all.connectivity};
  if (all.region) part.region = reframe(executor, *all.region, whole.box(), box);
  if (!all.labels) return part.withMask(executor, reframe(executor, all.mask, whole.box(), box));
  return part.withLabels(
      labelingOf(executor, crop(executor, whole.withValues(paintLabels(executor, *all.labels)), box)));
}

}  // namespace

std::vector<std::string> alignInputs(const Executor& executor, std::map<std::string, Value>& inputs,
                                     const std::map<std::string, std::string>& names) {
  const Volume first = volumeOf(inputs.at(model::dataInput));
  Box common = first.box();
  std::vector<std::string> notes;
  for (auto& [id, value] : inputs) {
    Volume& volume = volumeOf(value);
    if (names.contains(id) && id != model::dataInput) {
      if (const std::string misfit = describeMisfit(first, volume); !misfit.empty())
        throw ParameterError(id, std::format("{} does not fit the scan: it {}", names.at(id), misfit));
      if (mayBeMisplaced(first.wholeGeometry(), volume.wholeGeometry())) {
        notes.push_back(std::format(
            "{} has origin 0 and unrotated axes, unlike the scan, so it was laid on the scan voxel by voxel",
            names.at(id)));
      }
      if (!volume.frame) volume.geometry = first.wholeGeometry();
    }
    common = intersection(common, volume.box());
  }
  if (voxelCount(common.shape) == 0) throw Error("its inputs are crops that have no voxel in common");
  for (Value& value : inputs | std::views::values) value = cropped(executor, std::move(value), common);
  return notes;
}

}  // namespace warplens::analyses
