#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "app/model/crop_box.hpp"
#include "base/format.hpp"
#include "base/units.hpp"
#include "base/words.hpp"
#include "compute/filter/filter.hpp"

namespace warplens::analyses {
namespace {

const model::View& cropView() {
  static const model::View view{
      .kind = ViewKind::crop,
      .fields = {{Role::cropX, "crop-x"}, {Role::cropY, "crop-y"}, {Role::cropZ, "crop-z"}}};
  return view;
}

/// Noise is removed while it is still even and sharp, and flattening needs edges that no wide blur has
/// hidden. Adds what it does to `done`.
Volume applyFilters(const Executor& executor, Volume volume, const Json& parameters,
                    std::vector<std::string>& done) {
  if (const int side = parameters["median"]; side > 1) {
    volume = medianFilter(executor, volume, side / 2);
    done.push_back(std::format("median {}", side));
  }
  if (parameters["denoise"].get<bool>()) {
    const std::uint64_t before = volume.values.id();
    volume = denoise(executor, volume, parameters["denoise-strength"]);
    done.emplace_back(volume.values.id() != before ? "denoised" : "no noise found");
  }
  if (parameters["flatten"].get<bool>()) {
    volume = flatten(executor, volume);
    done.emplace_back("flattened");
  }
  if (const double sigma = parameters["gaussian"]; sigma > 0) {
    volume = gaussianFilter(executor, volume, sigma, parameters["keep-fractions"]);
    done.push_back(std::format("Gaussian {}", sigma));
  }
  if (const double radius = parameters["background"]; radius > 0) {
    volume = subtractBackground(executor, volume, radius);
    done.push_back(std::format("background subtracted, radius {}", radius));
  }
  return volume;
}

Result runPrepare(const Executor& executor, const Value& data, const Json& parameters,
                  const RunContext& /*context*/) {
  const auto& source = std::get<Volume>(data);
  Volume volume = source;
  Geometry& geometry = volume.geometry;
  geometry.spacing = optionalAt<Vector3>(parameters, "spacing").value_or(geometry.spacing);
  geometry.unit = optionalAt<std::string>(parameters, "unit").value_or(geometry.unit);
  const Box box = intersection(model::cropBoxOf(cropView(), parameters, source.wholeShape()), source.box());
  if (voxelCount(box.shape) == 0) throw Error("the crop lies outside that of an earlier step");
  volume = crop(executor, volume, box);
  std::vector<std::string> done;
  if (volume.shape != source.shape) done.push_back("cropped to " + formatShape(volume.shape));
  volume = applyFilters(executor, volume, parameters, done);

  Result result{.report = {{"shape", volume.shape},
                           {"spacing", geometry.spacing},
                           {"unit", geometry.unit},
                           {"origin", geometry.origin},
                           {"type", nameOf(volume.values.type())}},
                .headlines = {{"Shape", formatShape(volume.shape)},
                              {"Voxels", formatShare(voxelCount(volume.shape), voxelCount(source.shape))},
                              {"Type", std::string(nameOf(volume.values.type()))}},
                .chosen = {{"spacing", geometry.spacing}, {"unit", formatUnit(geometry.lengthUnit())}},
                .output = volume};
  for (int axis = 0; axis < 3; ++axis)
    result.chosen[model::cropFieldId(cropView(), axis)] = {0, source.wholeShape().at(axis) - 1};
  if (parameters["gaussian"] == 0 || isFloat(source.values.type())) result.unused = {"keep-fractions"};
  if (!parameters["denoise"].get<bool>()) result.unused.emplace_back("denoise-strength");
  result.line = joinWith("; ", done);
  if (!done.empty()) result.line[0] = static_cast<char>(std::toupper(result.line[0]));
  return result;
}

std::vector<Field> preparationFields() {
  std::vector<Field> fields;
  fields.reserve(12);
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
       {.id = "denoise",
        .label = "Remove noise",
        .help = "Average voxels whose surroundings look alike (non-local means), which keeps edges sharp",
        .defaultValue = false},
       {.id = "denoise-strength",
        .label = "Strength",
        .help = "How much to remove, in units of the noise that is found in the volume",
        .kind = FieldKind::number,
        .defaultValue = 1,
        .min = 0.1,
        .max = 10,
        .sliderMax = 3,
        .sliderStep = 0.1},
       {.id = "gaussian",
        .label = "Gaussian",
        .help = "Then blur with this sigma, in the shortest edge of a voxel",
        .kind = FieldKind::number,
        .defaultValue = 0,
        .min = 0,
        .max = 50,
        .sliderMax = 5,
        .sliderStep = 0.25},
       {.id = "keep-fractions",
        .label = "Keep fractions",
        .help = "Blur whole numbers into floats, which take more memory, and do not round them",
        .defaultValue = false},
       {.id = "flatten",
        .label = "Flatten cupping",
        .help = "Even out slow changes of brightness within the sample, so that one threshold fits all of it",
        .defaultValue = false,
        .heading = "Even out brightness",
        .shiftsValues = true},
       {.id = "background",
        .label = "Subtract background",
        .help = "Subtract an uneven background from bright objects. Give a radius larger than that of the "
                "largest object, or 0 to subtract nothing. The unit is a voxel's shortest edge",
        .kind = FieldKind::integer,
        .defaultValue = 0,
        .min = 0,
        .max = 100'000,
        .sliderMax = 100,
        .shiftsValues = true},
       model::spacingField(),
       model::unitField()});
  std::ranges::find(fields, "spacing", &Field::id)->heading = "Scale";
  return fields;
}

}  // namespace

Analysis prepareAnalysis() {
  return {{.id = "prepare",
           .title = "Prepare",
           .help = "Crop a volume, remove noise and uneven brightness, and set its voxel size",
           .icon = "prepare",
           .shortcut = "Ctrl+8",
           .purpose = Purpose::prepare,
           .keywords = "crop smooth blur gaussian median voxel size denoise non-local means flatten cupping "
                       "beam hardening shading bias field background subtraction top-hat rolling ball",
           .inputs = {scanInput()},
           .outputs = {{.kind = PortKind::volume}},
           .fields = preparationFields(),
           .views = {cropView()},
           .hasButton = true,
           .replacesInput = true},
          runPrepare};
}

}  // namespace warplens::analyses
