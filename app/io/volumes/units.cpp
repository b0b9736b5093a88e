#include "app/io/volumes/units.hpp"

#include <cmath>

#include "app/io/basics/scan.hpp"
#include "base/words.hpp"
#include "compute/core/volume.hpp"

namespace warplens::io {

double millimetresPer(std::string_view unit) {
  struct Length {
    std::string_view symbol;
    /// This is how its name starts, since the ending differs in "metres" and "meter".
    std::string_view stem;
    double millimetres;
  };
  constexpr Length lengths[] = {{"km", "kilomet", 1e6},  {"m", "metre", 1e3},     {"m", "meter", 1e3},
                                {"dm", "decimet", 100},  {"cm", "centimet", 10},  {"mm", "millimet", 1},
                                {"um", "micro", 1e-3},   {"nm", "nanomet", 1e-6}, {"\u00C5", "angstr", 1e-7},
                                {"pm", "picomet", 1e-9}, {"in", "inch", 25.4}};
  const std::string normalized = normalizedUnit(unit);
  for (const auto& [symbol, stem, millimetres] : lengths) {
    if (normalized == symbol || inLowerCase(normalized).starts_with(stem)) return millimetres;
  }
  return 0;
}

double conversionFactor(std::string_view from, std::string_view to) {
  const double factor = millimetresPer(from) / millimetresPer(to);
  return std::isnormal(factor) ? factor : 1;
}

std::string normalizedUnit(std::string_view unit) {
  // Each sign has two code points, and ImageJ writes either as an escape or as one byte of Latin-1.
  if (isOneOf(unit, {"\u00B5m", "\u03BCm", "\\u00b5m", "\\u03bcm", "\xB5m", "micron", "microns"}))
    return "um";
  if (isOneOf(unit, {"\u00C5", "\u212B", "\\u00c5", "\\u212b", "\xC5"})) return "\u00C5";
  const bool isPlain = std::ranges::all_of(unit, [](char letter) { return letter >= ' '; });
  const bool isNone = isOneOf(unit, {"", "pixel", "pixels", "null", "reference frame"});
  return std::string(isPlain && !isNone ? unit : Geometry::unknownUnit);
}

}  // namespace warplens::io
