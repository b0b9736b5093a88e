#include "app/analyses/registry.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "base/units.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

double lengthBetween(const Vector3& a, const Vector3& b) {
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

Result runRuler(const Executor& executor, const Value& data, const Json& parameters,
                const RunContext& /*context*/) {
  const auto& volume = std::get<Volume>(data);
  const Box box = volume.box();
  const auto endAt = [&](const char* id, Index x) {
    return optionalAt<Vector3>(parameters, id)
        .value_or(toVector({x, box.first[1] + box.shape[1] / 2, box.first[2] + box.shape[2] / 2}));
  };
  const Vector3 from = endAt("from", box.first[0] + box.shape[0] / 4);
  const Vector3 to = endAt("to", box.last(0) - box.shape[0] / 4);
  const Affine toWorld = volume.wholeGeometry().affine();
  const double length = lengthBetween(toWorld(from), toWorld(to));
  const std::string unit = volume.geometry.lengthUnit();
  const auto steps = std::max<Index>(1, std::llround(std::ceil(lengthBetween(from, to))));

  const Buffer<double> values = valuesAlong(executor, volume, from, to, steps + 1);
  model::CurveData curve{"Distance, " + formatUnit(unit), "Value", {}, executor.download(values)};
  for (Index step = 0; step <= steps; ++step)
    curve.xs.push_back(length * static_cast<double>(step) / static_cast<double>(steps));
  return {.report = {{"length", length}, {"unit", volume.geometry.unit}},
          .headlines = {{"Length", formatMeasure(length, unit)}},
          .chosen = {{"from", from}, {"to", to}},
          .line = formatMeasure(length, unit),
          .output = ownShare(executor,
                             {{{"distance", Array(executor.upload(curve.xs))}, {"value", Array(values)}}}),
          .view = curve};
}

Field endField(std::string id, std::string label) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = "An end of the line, in indices",
          .kind = FieldKind::number,
          .count = 3,
          .min = -1e5,
          .max = 1e6,
          .holdsPlaces = true};
}

}  // namespace

Analysis rulerAnalysis() {
  return {{.id = "ruler",
           .title = "Ruler",
           .help = "Measure a length, and plot the values along it: drag a line on a slice",
           .icon = "ruler",
           .purpose = Purpose::measure,
           .keywords = "line profile distance length caliper plot intensity",
           .inputs = {scanInput()},
           .outputs = {{.kind = PortKind::table}},
           .fields = {endField("from", "From"), endField("to", "To")},
           .views = {{.kind = ViewKind::ruler, .fields = {{Role::from, "from"}, {Role::to, "to"}}},
                     {ViewKind::curve, "Line profile"}},
           .isLive = true},
          runRuler};
}

}  // namespace warplens::analyses
