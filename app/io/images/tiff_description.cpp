#include "app/io/images/tiff_description.hpp"

#include <format>
#include <ranges>

#include "app/io/text/values.hpp"
#include "app/io/volumes/geometry.hpp"

namespace warplens::io {
namespace {

/// Empty if `start` is not in the text.
std::string_view textBetween(std::string_view text, std::string_view start, char end) {
  const std::size_t at = text.find(start);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + start.size());
  return text.substr(0, text.find(end));
}

Index countIn(std::string_view text) {
  return std::max(1, parsePlain<int>(trimmed(text)).value_or(1));
}

std::string unitSpelt(std::string_view unit) {
  if (isOneOf(unit, {"\\u00b5m", "\\u03bcm", "micron", "microns", "\xB5m", "&#181;m", "\u00B5m"}))
    return "um";
  if (isOneOf(unit, {"\\u00c5", "\xC5", "&#197;", "\u00C5"})) return "\u00C5";
  const bool isPlain = std::ranges::all_of(unit, [](char letter) { return letter >= ' '; });
  return std::string(isPlain && !isOneOf(unit, {"", "pixel", "pixels"}) ? unit : Geometry::unknownUnit);
}

TiffDescription fromImageJ(std::string_view text) {
  const auto value = [&](std::string_view key) { return textBetween(text, std::format("\n{}=", key), '\n'); };
  const auto real = [&](std::string_view key, double fallback) {
    const double number = parsePlain<double>(value(key)).value_or(fallback);
    return std::isfinite(number) ? number : fallback;
  };
  Index channels = countIn(value("channels"));
  Index frames = countIn(value("frames"));
  Index slices = countIn(value("slices"));
  if (channels * frames == 1) slices = std::max(slices, countIn(value("images")));
  // A plain stack is often saved as if it were along one of the others.
  if (slices == 1) std::swap(slices, frames > 1 || channels <= 4 ? frames : channels);

  TiffDescription description{.stack = {{Axis::channel, channels}, {Axis::z, slices}, {Axis::frame, frames}},
                              .isContiguous = true};
  Geometry& geometry = description.geometry;
  geometry.unit = unitSpelt(value("unit"));
  // ImageJ leaves out a spacing of 1.
  geometry.spacing[2] = std::abs(real("spacing", slices > 1 ? 1 : 0)) *
                        conversionFactor(unitSpelt(value("zunit")), geometry.unit);
  // Its calibration by a straight line, which is also how it saves signed numbers.
  if (value("cf") == "0" && real("c1", 0) != 0) description.rescale = {real("c1", 1), real("c0", 0)};
  return description;
}

TiffDescription fromOme(std::string_view text) {
  const std::string_view pixels = textBetween(text, "Pixels ", '>');
  const auto value = [&](const std::string& key) { return textBetween(pixels, key + "=\"", '"'); };
  const auto size = [&](char letter) {
    const std::string spaced = ' ' + std::string(pixels);
    return countIn(textBetween(spaced, std::format(" Size{}=\"", letter), '"'));
  };
  TiffDescription description;
  const std::string_view order = value("DimensionOrder");
  if (!std::ranges::is_permutation(order, std::string_view("XYZCT")) || !order.starts_with("XY"))
    return description;
  const Index samples = countIn(textBetween(text, "SamplesPerPixel=\"", '"'));
  for (const char letter : order.substr(2)) {
    const bool isZ = letter == (size('Z') == 1 && size('T') > 1 ? 'T' : 'Z');
    const Axis axis = isZ ? Axis::z : Axis::frame;
    description.stack.push_back(letter == 'C'
                                    ? Dimension{Axis::channel, std::max<Index>(1, size('C') / samples)}
                                    : Dimension{axis, size(letter)});
  }
  const auto unitAlong = [&](char letter) {
    const std::string_view unit = value(std::format("PhysicalSize{}Unit", letter));
    return unit.empty() ? "um" : unitSpelt(unit);
  };
  Geometry& geometry = description.geometry;
  for (int axis = 0; const char letter : {'X', 'Y', 'Z'}) {
    geometry.spacing.at(axis++) =
        parsePlain<double>(value(std::format("PhysicalSize{}", letter))).value_or(0) *
        conversionFactor(unitAlong(letter), unitAlong('X'));
  }
  if (geometry.spacing[0] != 0) geometry.unit = unitAlong('X');
  return description;
}

/// It gives the shape of the array that was saved: {"shape": [2, 40, 512, 512]}.
TiffDescription fromTifffile(std::string_view text, Index samples) {
  std::vector<Index> sizes;
  for (const auto size : std::views::split(textBetween(text, "\"shape\": [", ']'), ','))
    sizes.push_back(countIn({size.begin(), size.end()}));
  const std::size_t ofPage = samples > 1 || (sizes.size() > 3 && sizes.back() == 1) ? 3 : 2;
  if (sizes.size() <= ofPage) return {};
  sizes.resize(sizes.size() - ofPage);

  const std::string_view axes = textBetween(text, R"("axes": ")", '"');
  std::size_t z = axes.find('Z');
  if (z >= sizes.size()) {
    for (z = sizes.size() - 1; z > 0 && sizes[z] == 1;) --z;
  }
  TiffDescription description{.isContiguous = true};
  for (std::size_t i = sizes.size(); i-- > 0;) {
    const Axis other = i < axes.size() && axes[i] == 'C' ? Axis::channel : Axis::frame;
    description.stack.push_back({i == z ? Axis::z : other, sizes[i]});
  }
  return description;
}

}  // namespace

TiffDescription TiffDescription::parse(std::string_view text, Index samples) {
  if (text.starts_with("ImageJ=") || text.starts_with("SCIFIO=")) return fromImageJ(text);
  if (text.starts_with('{')) return fromTifffile(text, samples);
  return text.find("OME") != std::string_view::npos ? fromOme(text) : TiffDescription();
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
