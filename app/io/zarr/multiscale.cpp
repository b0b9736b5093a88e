#include "app/io/zarr/multiscale.hpp"

#include <format>

#include "app/io/basics/errors.hpp"
#include "app/io/basics/scan.hpp"
#include "app/io/volumes/geometry.hpp"
#include "base/words.hpp"

namespace warplens::io::zarr {
namespace {

constexpr std::pair<std::string_view, std::string_view> unitNames[] = {
    {"km", "kilometer"},  {"m", "meter"},       {"dm", "decimeter"}, {"cm", "centimeter"},
    {"mm", "millimeter"}, {"um", "micrometer"}, {"nm", "nanometer"}, {"\u00C5", "angstrom"},
    {"pm", "picometer"},  {"in", "inch"}};

std::string unitSymbol(const std::string& name) {
  for (const auto& [symbol, full] : unitNames) {
    if (millimetresPer(name) == millimetresPer(symbol)) return std::string(symbol);
  }
  return normalizedUnit(name);
}

/// Gives an empty text unless the member exists and is a string.
std::string textAt(const Json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

/// Before version 0.4, an axis is just a name.
std::string nameOfAxis(const Json& axis) {
  return inLowerCase(axis.is_string() ? axis.get<std::string>() : textAt(axis, "name"));
}

bool isSpace(const Json& axis) {
  const std::string type = textAt(axis, "type");
  return type.empty() ? isOneOf(nameOfAxis(axis), {"x", "y", "z"}) : type == "space";
}

/// The axes of space go by their names, or else by their order. Any that is not time is of channels.
std::optional<std::vector<Axis>> axesOf(const Json& list) {
  std::string letters;
  for (const Json& axis : list) {
    if (isSpace(axis)) letters += nameOfAxis(axis).size() == 1 ? nameOfAxis(axis).front() : '?';
  }
  if (letters.size() != 2 && letters.size() != 3) return std::nullopt;
  const std::string_view usual = letters.size() == 2 ? "yx" : "zyx";
  if (!std::ranges::is_permutation(letters, usual)) letters = usual;

  std::vector<Axis> axes;
  for (std::size_t next = 0; const Json& axis : list) {
    const bool isTime = textAt(axis, "type") == "time" || isOneOf(nameOfAxis(axis), {"t", "time"});
    const Axis other = isTime ? Axis::frame : Axis::channel;
    axes.push_back(isSpace(axis) ? static_cast<Axis>(letters[next++] - 'x') : other);
  }
  return axes;
}

void applyTransformations(const Json& owner, Placement& placement) {
  for (const Json& step : owner.value("coordinateTransformations", Json())) {
    const std::string type = step.at("type");
    if (type == "identity") continue;
    if (!isOneOf(type, {"scale", "translation"}) || !step.contains(type))
      throw Error("only a scale and a translation that stand in its metadata can place it");
    const auto values = step[type].get<std::vector<double>>();
    if (values.size() != placement.scale.size())
      throw Error(std::format("its {} does not fit its axes", type));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool scales = type == "scale";
      placement.scale[i] *= scales ? values[i] : 1;
      placement.translation[i] =
          placement.translation[i] * (scales ? values[i] : 1) + (scales ? 0 : values[i]);
    }
  }
}

std::filesystem::path folderWithin(const std::filesystem::path& folder, const std::string& relative) {
  const std::filesystem::path path(relative);
  if (path.empty() || path.is_absolute() || std::ranges::count(path, "..") > 0 ||
      relative.find('\0') != std::string::npos)
    throw Error(std::format("its metadata names \"{}\", which is not within the folder", path.c_str()));
  return folder / path;
}

}  // namespace

Multiscale Multiscale::of(const ZarrNode& image) {
  const Json& described = image.ome().at("multiscales").at(0);
  const Json list = described.value("axes", Json{"t", "c", "z", "y", "x"});
  const auto axes = axesOf(list);
  if (!axes) throw Error("an image must have two or three axes of space");
  Multiscale multiscale{*axes};
  for (const Json& axis : list) multiscale.units.push_back(unitSymbol(textAt(axis, "unit")));

  for (const Json& dataset : described.at("datasets")) {
    Placement placement{std::vector(axes->size(), 1.0), std::vector(axes->size(), 0.0)};
    applyTransformations(dataset, placement);
    applyTransformations(described, placement);
    multiscale.levels.push_back({folderWithin(image.folder, dataset.at("path")), placement});
  }
  if (multiscale.levels.empty()) throw Error("its metadata lists no levels");

  if (const Json::json_pointer channels("/omero/channels"); image.ome().contains(channels)) {
    for (const Json& channel : image.ome()[channels])
      multiscale.channelNames.push_back(textAt(channel, "label"));
  }
  return multiscale;
}

ArrayLayout Multiscale::openLevel(std::size_t level) const {
  return naming(std::format("level {}", level), [&] {
    if (!exists(levels[level].folder)) throw Error("its folder is missing");
    ArrayLayout layout =
        heedingMetadata([&] { return ArrayLayout::of(ZarrNode::open(levels[level].folder)); });
    if (layout.shape.size() != axes.size()) {
      throw Error(
          std::format("it has {} dimensions, but the image has {} axes", layout.shape.size(), axes.size()));
    }
    return layout;
  });
}

Geometry Multiscale::geometryOf(std::size_t level) const {
  const Placement& placement = levels[level].placement;
  Geometry geometry{.unit = units[std::ranges::find(axes, Axis::x) - axes.begin()]};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] > Axis::z) continue;
    const auto axis = static_cast<std::size_t>(axes[i]);
    const double factor = conversionFactor(units[i], geometry.unit);
    geometry.spacing.at(axis) = usableSpacing(placement.scale[i] * factor);
    geometry.origin.at(axis) = placement.translation[i] * factor;
    if (placement.scale[i] < 0) geometry.direction.at(axis).at(axis) = -1;
  }
  return geometry;
}

Shape Multiscale::spatialShape(const Sizes& shape) const {
  Shape spatial{1, 1, 1};
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] <= Axis::z) spatial.at(static_cast<std::size_t>(axes[i])) = shape[i];
  }
  return spatial;
}

std::optional<std::vector<Axis>> axesNamed(const Json& names) {
  const auto isKnown = [](const Json& name) {
    return isOneOf(nameOfAxis(name), {"x", "y", "z", "c", "channel", "t", "time"});
  };
  return names.is_array() && std::ranges::all_of(names, isKnown) ? axesOf(names) : std::nullopt;
}

std::string omeUnitName(const std::string& unit) {
  for (const auto& [symbol, name] : unitNames) {
    if (millimetresPer(unit) == millimetresPer(symbol)) return std::string(name);
  }
  return unit;
}

}  // namespace warplens::io::zarr
