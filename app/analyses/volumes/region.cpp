#include <format>

#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/segmenting.hpp"
#include "app/model/crop_box.hpp"
#include "app/model/strokes.hpp"
#include "base/format.hpp"
#include "base/units.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/regions/draw.hpp"
#include "compute/regions/envelope.hpp"

namespace warplens::analyses {
namespace {

const model::View& regionView() {
  static const model::View view{.kind = ViewKind::region,
                                .fields = {{Role::center, "center"},
                                           {Role::radius, "radius"},
                                           {Role::strokes, "outlines"},
                                           {Role::low, "low"},
                                           {Role::cropX, "box-x"},
                                           {Role::cropY, "box-y"},
                                           {Role::cropZ, "box-z"}}};
  return view;
}

/// A region's mask comes with what its step reports about it.
struct DrawnRegion {
  Mask mask;
  /// Each parameter that affects the region has a value here, which may be null.
  Json chosen;
  model::RegionData view;
};

Vector3 centerOf(const Volume& volume, const Json& given, int leftOut) {
  Vector3 center = toVector(volume.box().first);
  for (int axis = 0; axis < 3; ++axis) center.at(axis) += static_cast<double>(volume.shape.at(axis) - 1) / 2;
  if (given.is_null()) return center;
  if (given.size() == 3) return given;
  if (given.size() != 2 || leftOut == noAxis)
    throw UsageError("center", "the centre needs three indices, or for a cylinder the two across its axis");
  center.at(leftOut == 0 ? 1 : 0) = given[0];
  center.at(leftOut == 2 ? 1 : 2) = given[1];
  return center;
}

/// Gives the volume's extents in the shortest edge of a voxel, the least first, but for axes of one voxel.
std::vector<double> extentsOf(const Volume& volume, int leftOut = noAxis) {
  const Vector3 edges = relativeEdges(volume.shape, volume.geometry.spacing);
  std::vector<double> extents;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis != leftOut && volume.shape.at(axis) > 1)
      extents.push_back(static_cast<double>(volume.shape.at(axis)) * edges.at(axis));
  }
  if (extents.empty()) extents.push_back(1);
  std::ranges::sort(extents);
  return extents;
}

DrawnRegion drawRound(const Executor& executor, const Volume& volume, const Json& parameters) {
  const bool isBall = parameters["kind"] == "ball";
  const int axis = toString(parameters["axis"]).front() - 'x';
  const int leftOut = isBall ? noAxis : axis;
  const Solid solid{
      isBall ? Solid::Kind::ball : Solid::Kind::cylinder, axis,
      centerOf(volume, parameters["center"], leftOut),
      optionalAt<double>(parameters, "radius").value_or(std::ceil(0.4 * extentsOf(volume, leftOut).front()))};
  Json chosen{{"center", solid.center}, {"radius", solid.radius}};
  if (!isBall) chosen["axis"] = parameters["axis"];
  return {drawSolid(executor, volume, solid), chosen, {solid}};
}

DrawnRegion drawBox(const Executor& executor, const Volume& volume, const Json& parameters) {
  Json chosen;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string& id = model::cropFieldId(regionView(), axis);
    chosen[id] = parameters[id].is_null() ? Json{volume.box().first.at(axis), volume.box().last(axis)}
                                          : parameters[id];
  }
  const Solid solid{.kind = Solid::Kind::box,
                    .box = model::cropBoxOf(regionView(), chosen, volume.wholeShape())};
  return {drawSolid(executor, volume, solid), chosen, {solid}};
}

DrawnRegion drawOutlines(const Executor& executor, const Volume& volume, const Json& parameters) {
  const std::vector<Stroke> outlines = model::strokesOf(parameters["outlines"]);
  if (std::ranges::any_of(outlines, [](const Stroke& one) {
        return one.tool != Stroke::Tool::loop || one.sliceAxis == noAxis;
      }))
    throw UsageError("outlines", "each outline must be a loop on a slice");
  return {joinOutlines(executor, volume, outlines), {{"outlines", nullptr}}, {.takesOutlines = true}};
}

DrawnRegion findEnvelope(const Executor& executor, const Volume& volume, const Json& parameters) {
  std::optional<double> low = optionalAt<double>(parameters, "low");
  if (!low) {
    const ValueClasses classes = otsuClasses(executor, volume.values, 2);
    if (classes.thresholds.empty())
      throw ParameterError("low", "all values are alike, so there is no sample to find");
    low = roundToPrecision(classes.thresholds.front(), (classes.means.back() - classes.means.front()) / 100);
  }
  // The air that is put around the scan takes memory, which a larger ball would multiply.
  const std::vector<double> extents = extentsOf(volume);
  const double usualRadius = std::ceil(std::min({extents.back() / 4, extents.front() / 3, 40.0}));
  const double radius = optionalAt<double>(parameters, "radius").value_or(usualRadius);
  const Mask solid =
      hysteresis(executor, volume,
                 {.low = *low, .high = *low, .cleanUp = {.minVoxels = parameters["min-voxels"]}})
          .masks.foreground;
  return {envelopeOf(executor, solid, volume.geometry.spacing, radius, parameters["cut-faces"]),
          {{"low", *low}, {"radius", radius}, {"min-voxels", nullptr}, {"cut-faces", nullptr}}};
}

std::vector<Field> regionFields() {
  Field radius = radiusField(
      "The radius of a cylinder or a ball, or of the ball that closes the envelope's gaps", nullptr);
  radius.clearedBy = "kind";
  std::vector<Field> fields{
      {.id = "kind",
       .label = "Shape",
       .help = "A solid, outlines that are joined between their slices, or the sample's own envelope",
       .kind = FieldKind::choice,
       .defaultValue = "cylinder",
       .choices = {{"cylinder", "Cylinder"},
                   {"ball", "Ball"},
                   {"box", "Box"},
                   {"outline", "Drawn outlines"},
                   {"envelope", "Envelope of the sample"}}},
      {.id = "axis",
       .label = "Along",
       .help = "The axis of a cylinder",
       .kind = FieldKind::choice,
       .defaultValue = "z",
       .choices = {{"x", "x"}, {"y", "y"}, {"z", "z"}}},
      {.id = "center",
       .label = "Centre",
       .help = "In indices: x, y and z, or for a cylinder the two across its axis. The middle by default",
       .kind = FieldKind::number,
       .count = Field::anyCount,
       .min = -1e12,
       .max = 1e12},
      {.id = "low",
       .label = "Sample is above",
       .help = "The envelope is around the voxels above this; by default, Otsu's threshold",
       .kind = FieldKind::number},
      radius,
      {.id = "min-voxels",
       .label = "Min. voxels",
       .help = "The envelope leaves out specks that have fewer voxels, such as noise in the air",
       .kind = FieldKind::integer,
       .defaultValue = 1,
       .min = 0,
       .max = 1e15},
      {.id = "cut-faces",
       .label = "The sample may run out of the scan",
       .help =
           "The envelope takes in the pores that a face of the scan cuts through, and does not dip into them",
       .defaultValue = false},
      {.id = "outlines",
       .label = "Outlines",
       .help = "The loops, each on a slice",
       .kind = FieldKind::strokes,
       .holdsPlaces = true}};
  for (int axis = 0; axis < 3; ++axis) {
    fields.push_back({.id = model::cropFieldId(regionView(), axis),
                      .label = std::format("Along {}", axisLetter(axis)),
                      .help = std::format("The first and the last {} of a box", axisLetter(axis)),
                      .kind = FieldKind::integer,
                      .count = 2,
                      .min = 0,
                      .max = 1e15});
  }
  return fields;
}

Result runRegion(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  const auto& volume = std::get<Volume>(data);
  const std::map<std::string, decltype(&drawBox)> drawers{{"cylinder", drawRound},
                                                          {"ball", drawRound},
                                                          {"box", drawBox},
                                                          {"outline", drawOutlines},
                                                          {"envelope", findEnvelope}};
  const std::string kind = parameters["kind"];
  const auto [mask, chosen, view] = drawers.at(kind)(executor, volume, parameters);
  Result result = describeForeground(executor, Foreground{volume}.withMask(executor, mask));
  result.headlines.front().label = "Region";
  if (const Geometry& geometry = volume.geometry; chosen.contains("radius") && geometry.hasSize()) {
    const double edge = geometry.spacing[0] / relativeEdges(volume.shape, geometry.spacing)[0];
    result.headlines.push_back(
        {"Radius", formatMeasure(edge * chosen["radius"].get<double>(), geometry.lengthUnit())});
  }
  if (view.solid) result.headlines.push_back({"To change it", "drag it on a slice", true});
  if (view.takesOutlines) result.headlines.push_back({"To draw", "drag on some slices", true});
  for (const auto& [id, value] : parameters.items()) {
    if (id != "kind" && !chosen.contains(id)) result.unused.push_back(id);
  }
  result.chosen = chosen;
  result.line = kind + "; " + result.line;
  result.view = view;
  return result;
}

Json suggestRegion(const Executor& /*executor*/, const Value& /*data*/) {
  return {{"min-voxels", 100}, {"cut-faces", true}};
}

}  // namespace

Analysis regionAnalysis() {
  return {
      {.id = "region",
       .title = "Region",
       .help = "Count only the voxels in a cylinder, a ball, a box, drawn outlines or the sample's envelope",
       .icon = "region",
       .purpose = Purpose::region,
       .keywords = "ROI VOI interest core shrink-wrap hull contour polygon interpolate air",
       .inputs = {scanInput()},
       .outputs = maskOutputs(),
       .fields = regionFields(),
       .views = {{ViewKind::overlay}, regionView()},
       .hidesUnusedFields = true},
      runRegion,
      suggestRegion};
}

}  // namespace warplens::analyses
