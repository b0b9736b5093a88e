#include "app/io/images/tiff_description.hpp"

#include <nlohmann/json.hpp>

#include <format>
#include <map>
#include <ranges>

#include "app/io/arrays/array.hpp"
#include "app/io/basics/values.hpp"
#include "app/io/volumes/geometry.hpp"
#include "base/words.hpp"

namespace warplens::io {
namespace {

/// Gives an empty view if `start` is not in the text.
std::string_view textBetween(std::string_view text, std::string_view start, char end) {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find(end));
}

Index countIn(std::string_view text) {
  return std::max(1, parsePlain<int>(trimmed(text)).value_or(1));
}

std::vector<std::string_view> splitAtCommas(std::string_view list) {
  std::vector<std::string_view> items;
  for (const auto item : std::views::split(list, ',')) items.push_back(trimmed({item.begin(), item.end()}));
  return items;
}

/// ImageJ and SCIFIO write a line of "key=value" for each thing that they know.
struct KeyedLines {
  std::string_view text;

  std::string_view operator[](std::string_view key) const {
    return textBetween(text, std::format("\n{}=", key), '\n');
  }

  [[nodiscard]] double number(std::string_view key) const {
    const double found = parsePlain<double>((*this)[key]).value_or(0);
    return std::isfinite(found) ? found : 0;
  }
};

/// Gives the letters C, Z and T, the fastest first.
std::string pageOrder(const KeyedLines& lines) {
  std::string named(lines["order"]);
  for (const std::string_view axis : splitAtCommas(lines["axes"])) named += axis.substr(0, 1);
  std::string order;
  for (const unsigned char letter : named + "CZT") {
    const auto capital = static_cast<char>(std::toupper(letter));
    if (std::string_view("CZT").find(capital) != std::string_view::npos &&
        order.find(capital) == std::string::npos)
      order += capital;
  }
  return order;
}

/// SCIFIO lists a scale and a unit for each of its axes.
void takeScales(const KeyedLines& lines, Geometry& geometry) {
  const std::vector<std::string_view> axes = splitAtCommas(lines["axes"].empty() ? "X,Y,Z" : lines["axes"]);
  const std::vector<std::string_view> scales = splitAtCommas(lines["scales"]);
  std::vector<std::string_view> units = splitAtCommas(lines["units"]);
  units.resize(axes.size());
  if (!geometry.hasUnit()) geometry.unit = normalizedUnit(units.front());
  for (std::size_t i = 0; i < std::min(axes.size(), scales.size()); ++i) {
    if (!isOneOf(axes[i], {"x", "y", "z"})) continue;
    const double scale =
        parsePlain<double>(scales[i]).value_or(0) * conversionFactor(units[i], geometry.unit);
    if (std::isnormal(scale))
      geometry.spacing.at(inLowerCase(std::string(axes[i])).front() - 'x') = std::abs(scale);
  }
}

TiffDescription fromImageJ(const KeyedLines& lines) {
  std::map<char, Index> sizes{
      {'C', countIn(lines["channels"])}, {'Z', countIn(lines["slices"])}, {'T', countIn(lines["frames"])}};
  if (sizes['C'] * sizes['T'] == 1) sizes['Z'] = std::max(sizes['Z'], countIn(lines["images"]));
  const std::string order = pageOrder(lines);
  TiffDescription description{.unitAlongY = std::string(lines["yunit"]), .isContiguous = true};
  description.stackInOrder(order, {sizes[order[0]], sizes[order[1]], sizes[order[2]]});

  Geometry& geometry = description.geometry;
  geometry.unit = normalizedUnit(lines["unit"]);
  geometry.spacing[2] = std::abs(lines.number("spacing")) * conversionFactor(lines["zunit"], geometry.unit);
  takeScales(lines, geometry);
  // Its calibration by a straight line is also how it saves signed numbers.
  if (lines["cf"] == "0" && lines.number("c1") != 0)
    description.rescale = {lines.number("c1"), lines.number("c0")};
  return description;
}

/// With no z, a stack is taken along time, or else along its last axis of any length.
std::size_t axisOfSlices(std::span<const Index> sizes, std::string_view axes) {
  if (axes.find('Z') < sizes.size()) return axes.find('Z');
  if (axes.find('T') < sizes.size() && sizes[axes.find('T')] > 1) return axes.find('T');
  std::size_t z = sizes.size() - 1;
  while (z > 0 && sizes[z] == 1) --z;
  return z;
}

/// tifffile writes the shape of the saved array, such as {"shape": [2, 40, 512, 512]}, and whatever the user
/// added.
TiffDescription fromTifffile(std::string_view text, Index samples) {
  TiffDescription description{.isContiguous = true};
  const auto metadata = nlohmann::json::parse(text, nullptr, false);
  if (metadata.contains("unit") && metadata["unit"].is_string())
    description.geometry.unit = normalizedUnit(metadata["unit"].get<std::string>());
  if (metadata.contains("spacing") && metadata["spacing"].is_number())
    description.geometry.spacing[2] = std::abs(metadata["spacing"].get<double>());

  // The shape and the axes are found without the parser, which refuses the NaN that Python may write.
  std::vector<Index> sizes;
  for (const std::string_view size : splitAtCommas(textBetween(text, "\"shape\": [", ']')))
    sizes.push_back(countIn(size));
  const std::string axes(textBetween(text, R"("axes": ")", '"'));
  const std::size_t ofPage = samples > 1 || (sizes.size() > 3 && sizes.back() == 1) ? 3 : 2;
  if (sizes.size() <= ofPage) return description;
  const auto named =
      ofPage == 2 && axes.ends_with("YXC") ? scanOfNamedAxes(sizes, inLowerCase(axes)) : std::nullopt;
  sizes.resize(sizes.size() - ofPage);

  const std::size_t z = axisOfSlices(sizes, axes);
  if (z < axes.size() && (axes[z] == 'T' || axes[z] == 'C'))
    description.takenAsSlices = axes[z] == 'T' ? "times" : "channels";
  for (std::size_t i = sizes.size(); i-- > 0;) {
    const Axis other = i < axes.size() && axes[i] == 'C' ? Axis::channel : Axis::frame;
    description.stack.push_back({i == z ? Axis::z : other, sizes[i]});
  }
  if (named) description.array = named->dimensions;
  return description;
}

}  // namespace

TiffDescription TiffDescription::parse(std::string_view text, Index samples) {
  if (text.starts_with("ImageJ=") || text.starts_with("SCIFIO=")) return fromImageJ({text});
  return text.starts_with('{') ? fromTifffile(text, samples) : TiffDescription();
}

void TiffDescription::stackInOrder(std::string_view order, const std::array<Index, 3>& sizes) {
  const auto sizeOf = [&](char letter) { return sizes.at(order.find(letter)); };
  constexpr Index mostColours = 4;
  char z = 'Z';
  if (sizeOf('Z') == 1 && sizeOf('T') > 1) {
    z = 'T';
    takenAsSlices = "times";
  } else if (sizeOf('Z') == 1 && sizeOf('C') > mostColours && isContiguous) {
    z = 'C';  // ImageJ's other dimensions are channels by default, whereas OME's are meant so.
    takenAsSlices = "channels";
  }
  for (const char letter : order) {
    const Axis other = letter == 'C' ? Axis::channel : Axis::frame;
    stack.push_back({letter == z ? Axis::z : other, sizeOf(letter)});
  }
}

Index TiffDescription::pages() const {
  std::vector<Index> sizes(stack.size());
  std::ranges::transform(stack, sizes.begin(), &Dimension::size);
  return checkedProduct(sizes);
}

std::string imageJDescription(const Volume& volume) {
  std::string unit = volume.geometry.unit;
  if (millimetresPer(unit) == millimetresPer("um")) unit = "micron";
  if (unit == "\u00C5") unit = "\\u00C5";
  std::erase_if(unit, [](char letter) { return letter < ' '; });  // The tag is ASCII.
  return std::format("ImageJ=1.11a\nimages={0}\nslices={0}\nunit={1}\nspacing={2}\nloop=false\n",
                     volume.shape[2], volume.geometry.hasUnit() ? unit : "pixel", volume.geometry.spacing[2]);
}

}  // namespace warplens::io
