#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "app/io/meshes/smooth_mesh.hpp"
#include "base/format.hpp"
#include "base/units.hpp"
#include "compute/surface/surface.hpp"

namespace warplens::analyses {
namespace {

Result runMesh(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& context) {
  const Foreground foreground = Foreground::of(executor, data, context);
  const Geometry& geometry = foreground.volume.geometry;
  const Index voxels = countVoxels(executor, foreground.mask);
  if (voxels == 0) throw Error("the mask has no foreground");
  const Surface stepped = extractSurface(executor, foreground.mask, geometry, foreground.connectivity);
  const Surface mesh =
      io::smoothMesh(executor, stepped, parameters["smooth"], parameters["keep"].get<double>() / 100);

  const Index triangles = executor.shards().sum(mesh.triangles.size());
  const double ofVoxels = static_cast<double>(voxels) * geometry.voxelVolume();
  const double enclosed = enclosedVolume(executor, mesh);
  const double change = enclosed / ofVoxels - 1;
  const std::string changeText = formatDifference(100 * change, 2) + " %";
  return {
      .report = {{"triangles", triangles},
                 {"volume", enclosed},
                 {"voxel_volume", ofVoxels},
                 {"volume_change", change},
                 {"unit", geometry.unit}},
      .headlines = {{"Triangles", formatShare(triangles, executor.shards().sum(stepped.triangles.size()))},
                    {"Volume of the mesh", formatMeasure(enclosed, geometry.lengthUnit(), 3)},
                    {"Volume of the mask", formatMeasure(ofVoxels, geometry.lengthUnit(), 3)},
                    {"Change in volume", changeText}},
      .line = formatCount(triangles, "triangle") + "; volume " + changeText,
      .output = mesh};
}

}  // namespace

Analysis meshAnalysis() {
  return {
      {.id = "mesh",
       .title = "Mesh",
       .help = "Make a smoothed and reduced surface of a mask, for STL or PLY",
       .icon = "mesh",
       .purpose = Purpose::measure,
       .keywords = "surface STL PLY print decimate simplify triangles marching cubes",
       .inputs = {maskInput(), withinInput()},
       .outputs = {{.kind = PortKind::surface}},
       .fields = {{.id = "smooth",
                   .label = "Smoothing",
                   .help =
                       "The number of smoothing passes. With 0, the surface stays blocky, like the voxels",
                   .kind = FieldKind::integer,
                   .defaultValue = 20,
                   .min = 0,
                   .max = 200},
                  {.id = "keep",
                   .label = "Triangles kept, %",
                   .help = "Reduce the mesh to about this percentage of its triangles",
                   .kind = FieldKind::number,
                   .defaultValue = 100,
                   .min = 0.1,
                   .max = 100}}},
      runMesh};
}

}  // namespace warplens::analyses
