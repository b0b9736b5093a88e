#include "app/model/statistics.hpp"

#include <cmath>

#include "base/format.hpp"

namespace warplens::model {

std::string Statistics::readable(std::size_t figure) const {
  const double value = values.at(figure);
  if (std::isnan(value)) return {};
  if (figure != deviation || !holdsTimes(kind)) return formatValue(kind, value, timeZone);
  const double seconds = value * secondsPerUnit(kind);
  return seconds < secondsPerDay ? formatNumber(seconds) + " s"
                                 : formatNumber(seconds / secondsPerDay) + " days";
}

}  // namespace warplens::model
