#include "base/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/format.hpp"
#include "base/geometry.hpp"

namespace warplens {

std::string formatUnit(std::string_view unit, int power) {
  if (unit == Geometry::unknownUnit) return power == 2 ? "voxel faces" : std::string(unit);
  constexpr std::array powers{"", "²", "³"};
  return std::string(unit == "um" ? "µm" : unit) + powers.at(power - 1);
}

std::string formatMeasure(double amount, std::string_view unit, int power, int digits) {
  constexpr std::array<std::string_view, 5> units{"nm", "µm", "mm", "cm", "m"};
  constexpr std::array<double, 4> ratios{1000, 1000, 10, 100};
  const std::string symbol = formatUnit(unit);
  auto place = static_cast<std::size_t>(std::ranges::find(units, symbol) - units.begin());
  if (place == units.size() || amount == 0)
    return formatNumber(amount, digits) + ' ' + formatUnit(unit, power);
  // Units of volume lie a billion apart, so theirs is the widest range.
  const double most = power == 1 ? 1e4 : 1e6;
  while (place + 1 < units.size() && std::abs(amount) >= most) amount /= std::pow(ratios.at(place++), power);
  while (place > 0 && std::abs(amount) < (power == 1 ? 0.1 : 1e-3))
    amount *= std::pow(ratios.at(--place), power);
  return formatNumber(amount, digits) + ' ' + formatUnit(units.at(place), power);
}

}  // namespace warplens
