#include "app/model/strokes.hpp"

#include "base/format.hpp"

namespace warplens::model {
namespace {

constexpr std::array toolNames{"brush", "loop"};
constexpr std::array effectNames{"add", "erase", "keep"};
constexpr std::array axisNames{"x", "y", "z"};

/// Gives -1 for any other value.
int placeAmong(std::span<const char* const> names, const Json& value) {
  const auto found = std::ranges::find_if(names, [&](const char* name) { return value == name; });
  return found != names.end() ? static_cast<int>(found - names.begin()) : -1;
}

bool isCoordinate(const Json& value) {
  return value.is_number() && std::abs(value.get<double>()) <= 1e12;
}

bool isCoordinates(const Json& value) {
  return value.is_array() && value.size() % 3 == 0 && !value.empty() &&
         std::ranges::all_of(value, isCoordinate);
}

bool isStroke(const Json& value) {
  if (!value.is_object()) return false;
  const Json direction = value.value("direction", Json{0, 0, 1});
  const Json radius = value.value("radius", Json(0));
  return placeAmong(toolNames, value.value("tool", Json())) >= 0 &&
         placeAmong(effectNames, value.value("effect", Json("add"))) >= 0 &&
         placeAmong(axisNames, value.value("slice", Json("z"))) >= 0 && isCoordinate(radius) && radius >= 0 &&
         isCoordinates(value.value("points", Json())) && isCoordinates(direction) && direction.size() == 3 &&
         direction != Json{0, 0, 0};
}

}  // namespace

bool areStrokes(const Json& value) {
  return value.is_array() && std::ranges::all_of(value, isStroke);
}

std::vector<Stroke> strokesOf(const Json& value) {
  std::vector<Stroke> strokes;
  for (const Json& one : value) {
    Stroke stroke{.tool = static_cast<Stroke::Tool>(placeAmong(toolNames, one["tool"])),
                  .effect = static_cast<Stroke::Effect>(placeAmong(effectNames, one.value("effect", "add"))),
                  .sliceAxis = placeAmong(axisNames, one.value("slice", Json())),
                  .radius = one.value("radius", 0.0),
                  .direction = one.value("direction", Vector3{0, 0, 1})};
    const Json& points = one["points"];
    for (std::size_t i = 0; i < points.size(); i += 3)
      stroke.points.push_back({points[i], points[i + 1], points[i + 2]});
    strokes.push_back(std::move(stroke));
  }
  return strokes;
}

Json toJson(std::span<const Stroke> strokes) {
  Json list = Json::array();
  for (const Stroke& stroke : strokes) {
    Json& one = list.emplace_back(Json{{"tool", toolNames.at(static_cast<std::size_t>(stroke.tool))},
                                       {"effect", effectNames.at(static_cast<std::size_t>(stroke.effect))}});
    if (stroke.sliceAxis != noAxis) one["slice"] = axisNames.at(stroke.sliceAxis);
    if (stroke.tool == Stroke::Tool::brush) {
      one["radius"] = stroke.radius;
    } else if (stroke.sliceAxis == noAxis) {
      one["direction"] = stroke.direction;
    }
    for (const Vector3& point : stroke.points) {
      for (const Json& part : toJson(point)) one["points"].push_back(part);
    }
  }
  return list;
}

Json toJson(const Vector3& place) {
  Json rounded;
  for (const double part : place) rounded.push_back(roundToPrecision(part, 0.01));
  return rounded;
}

}  // namespace warplens::model
