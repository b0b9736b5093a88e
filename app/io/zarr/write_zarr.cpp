#include "app/io/volumes/rescaled.hpp"
#include "app/io/zarr/write_array.hpp"
#include "app/io/zarr/zarr.hpp"
#include "compute/backend/transfer.hpp"

namespace warplens::io {

void writeZarr(const Executor& executor, const std::filesystem::path& path, const Dataset& data) {
  using zarr::Json;
  const auto& volume = std::get<Volume>(data);
  const Geometry& geometry = volume.geometry;
  Json axes = Json::array();
  for (const char* name : {"z", "y", "x"}) {
    Json& axis = axes.emplace_back(Json{{"name", name}, {"type", "space"}});
    if (geometry.hasUnit()) axis["unit"] = zarr::omeUnitName(geometry.unit);
  }
  const auto transformation = [](const char* type, const Vector3& values) {
    return Json{{"type", type}, {type, {values[2], values[1], values[0]}}};
  };
  const Json level{
      {"path", "0"},
      {"coordinateTransformations", Json::array({transformation("scale", geometry.spacing),
                                                 transformation("translation", geometry.origin)})}};
  const Json multiscale{{"version", "0.4"}, {"axes", axes}, {"datasets", Json::array({level})}};
  if (executor.shards().isFirst()) zarr::writeGroup(path, 2, {{"multiscales", Json::array({multiscale})}});
  zarr::writeArray(
      executor, path / "0",
      {.shape = {volume.shape[2], volume.shape[1], volume.shape[0]}, .axes = {Axis::z, Axis::y, Axis::x}},
      volume.withValues(toHost(executor, withRescaleApplied(executor, volume.values))));
}

}  // namespace warplens::io
