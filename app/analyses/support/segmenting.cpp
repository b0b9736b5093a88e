#include "app/analyses/support/segmenting.hpp"

#include <format>

#include "base/format.hpp"
#include "compute/surface/surface.hpp"

namespace warplens::analyses {

std::string formatVolume(const Geometry& geometry, Index voxels) {
  if (!geometry.hasSize()) return {};
  return std::format("{} {}³", formatNumber(static_cast<double>(voxels) * geometry.voxelVolume(), 4),
                     geometry.lengthUnit());
}

Result describeForeground(const VoxelMask& mask) {
  const auto& [volume, found, settings, isFitted] = mask;
  const auto foreground = static_cast<double>(found.foreground);
  const std::string size = formatVolume(volume.geometry, found.foreground);
  Result result{
      .report = {{"foreground", found.foreground},
                 {"fraction", foreground / static_cast<double>(volume.values.size())},
                 {"volume", foreground * volume.geometry.voxelVolume()},
                 {"unit", volume.geometry.unit},
                 {"missing", found.missing}},
      .headlines = {{"Foreground", formatShare(found.foreground, volume.values.size())},
                    {"Its volume", size.empty() ? "set a voxel size in Prepare" : size, size.empty()}},
      .chosen = {{"low", settings.low}, {"high", settings.high}}};
  result.report.update(result.chosen);
  if (found.mode != HysteresisMode::vote) result.unused = {"seed"};
  if (isFitted) {
    result.notes.push_back(
        std::format("the thresholds are {} and {}, as the histogram suggests", settings.low, settings.high));
  }
  return result;
}

model::Output surfaceOutput() {
  return {"surface", PortKind::surface, "Surface", "Write the foreground's surface, as STL or PLY"};
}

Maker surfaceMaker(const Volume& volume, const Mask& mask, Connectivity connectivity) {
  return [geometry = volume.geometry, mask, connectivity](const Executor& executor) {
    return extractSurface(executor, mask, geometry, connectivity);
  };
}

}  // namespace warplens::analyses
