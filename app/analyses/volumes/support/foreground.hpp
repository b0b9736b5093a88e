// Any volume, mask or labels as the foreground that a step works on.
#pragma once

#include "app/analyses/analysis.hpp"

namespace warplens::analyses {

struct Foreground {
  /// It was found in this volume, which may be a crop.
  Volume volume;
  /// It lies within the region.
  Mask mask;
  Region region;
  Connectivity connectivity = Connectivity::faces;
  /// It is set if the objects have labels already.
  std::optional<Labeling> labels;

  /// In a volume or among clusters, what is not 0 is foreground. The step's own region narrows the value's.
  static Foreground of(const Executor& executor, const Value& value, const RunContext& context = {});

  /// Takes the missing voxels out of the region, for a step that would otherwise measure them as background.
  [[nodiscard]] Foreground withoutMissing(const Executor& executor) const;
  /// Gives the labels, or else the connected objects.
  [[nodiscard]] Labeling objects(const Executor& executor) const;
  /// Gives another mask of the same volume and region, which it must lie in.
  [[nodiscard]] VoxelMask withMask(const Executor& executor, const Mask& other) const;
  [[nodiscard]] VoxelLabels withLabels(const Labeling& other) const {
    return {volume, other, connectivity, region};
  }
};

/// Gives the step's own region. Throws ParameterError if that has no voxel.
Region regionOf(const Executor& executor, const RunContext& context);
Index countRegion(const Executor& executor, const Volume& volume, const Region& region);

model::Input scanInput(std::vector<PortKind> accepts = {PortKind::volume});
model::Input maskInput(std::string id = model::dataInput, std::string label = "Mask", std::string help = {});
model::Input withinInput();

}  // namespace warplens::analyses
