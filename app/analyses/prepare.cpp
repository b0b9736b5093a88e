#include <format>

#include "app/analyses/registry.hpp"
#include "app/model/crop_box.hpp"
#include "base/format.hpp"
#include "compute/filter/filter.hpp"

namespace warplens::analyses {
namespace {

const model::View& cropView() {
  static const model::View view{
      .kind = ViewKind::crop,
      .fields = {{Role::cropX, "crop-x"}, {Role::cropY, "crop-y"}, {Role::cropZ, "crop-z"}}};
  return view;
}

Result runPrepare(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& source = std::get<Volume>(data);
  Volume volume = source;
  Geometry& geometry = volume.geometry;
  geometry.spacing = optionalAt<Vector3>(parameters, "spacing").value_or(geometry.spacing);
  geometry.unit = optionalAt<std::string>(parameters, "unit").value_or(geometry.unit);
  volume = crop(executor, volume, model::cropBoxOf(cropView(), parameters, source.shape));
  if (const int side = parameters["median"]; side > 1) volume = medianFilter(executor, volume, side / 2);
  const double sigma = parameters["gaussian"];
  if (sigma > 0) volume = gaussianFilter(executor, volume, sigma, parameters["keep-fractions"]);

  Result result{.report = {{"shape", volume.shape},
                           {"spacing", geometry.spacing},
                           {"unit", geometry.unit},
                           {"origin", geometry.origin},
                           {"type", nameOf(volume.values.type())}},
                .headlines = {{"Shape", formatShape(volume.shape)},
                              {"Voxels", formatShare(volume.values.size(), source.values.size())},
                              {"Type", std::string(nameOf(volume.values.type()))}},
                .chosen = {{"spacing", geometry.spacing}, {"unit", geometry.unit}},
                .output = volume};
  for (int axis = 0; axis < 3; ++axis)
    result.chosen[model::cropFieldId(cropView(), axis)] = {0, source.shape.at(axis) - 1};
  if (sigma == 0 || isFloat(source.values.type())) result.unused = {"keep-fractions"};
  return result;
}

std::vector<Field> preparationFields() {
  std::vector<Field> fields;
  fields.reserve(8);
  for (int axis = 0; axis < 3; ++axis) {
    fields.push_back({.id = model::cropFieldId(cropView(), axis),
                      .label = std::format("Along {}", axisLetter(axis)),
                      .help = std::format("Take only the voxels from the first {} to the last, both included",
                                          axisLetter(axis)),
                      .kind = FieldKind::integer,
                      .count = 2,
                      .min = 0,
                      .max = 1e15,
                      .heading = axis == 0 ? "Crop: drag the box on a slice" : ""});
  }
  fields.insert(
      fields.end(),
      {{.id = "median",
        .label = "Median",
        .help =
            "Replace each voxel with the median of a cube of this side, which removes specks and keeps edges",
        .kind = FieldKind::choice,
        .defaultValue = 1,
        .choices = {{1, "None"}, {3, "3 × 3 × 3"}, {5, "5 × 5 × 5"}},
        .heading = "Smooth"},
       {.id = "gaussian",
        .label = "Gaussian",
        .help = "Then blur with this sigma, in the shortest edge of a voxel",
        .kind = FieldKind::number,
        .defaultValue = 0,
        .min = 0,
        .max = 50,
        .sliderMax = 5},
       {.id = "keep-fractions",
        .label = "Keep fractions",
        .help = "Blur whole numbers into floats, which take more memory, and do not round them",
        .defaultValue = false},
       model::spacingField(),
       model::unitField()});
  std::ranges::find(fields, "spacing", &Field::id)->heading = "Scale";
  return fields;
}

}  // namespace

Analysis prepareAnalysis() {
  return {{.id = "prepare",
           .title = "Prepare",
           .help = "Crop and smooth a volume, and set its voxel size, ahead of the other analyses",
           .icon = "prepare",
           .shortcut = "Ctrl+8",
           .purpose = Purpose::prepare,
           .keywords = "crop ROI smooth blur gaussian median voxel size",
           .inputs = {{.accepts = {PortKind::volume}}},
           .outputs = {{.kind = PortKind::volume}},
           .fields = preparationFields(),
           .views = {cropView()},
           .replacesInput = true},
          runPrepare};
}

}  // namespace warplens::analyses
