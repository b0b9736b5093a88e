#include "app/io/dicom/even_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace warplens::io {
namespace {

/// Positions are rounded, so the gaps that are nearly the least are averaged.
double finestGap(std::span<const double> heights) {
  std::vector<double> gaps = gapsBetween(heights);
  std::erase_if(gaps, [least = std::ranges::min(gaps)](double gap) { return gap > 1.2 * least; });
  return std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size());
}

bool isEven(std::span<const double> heights, double step) {
  constexpr double tolerance = 0.15;  // This share of a step allows for positions with one decimal.
  for (std::size_t i = 0; i < heights.size(); ++i) {
    if (std::abs(heights[i] - heights.front() - step * static_cast<double>(i)) > tolerance * step)
      return false;
  }
  return true;
}

}  // namespace

std::vector<double> gapsBetween(std::span<const double> heights) {
  std::vector<double> gaps;
  for (std::size_t i = 1; i < heights.size(); ++i) gaps.push_back(heights[i] - heights[i - 1]);
  return gaps;
}

std::vector<GridPlace> evenGridOver(std::span<const double> heights, double statedStep) {
  const double extent = heights.back() - heights.front();
  if (heights.size() < 2 || !std::isfinite(extent)) return {};
  const double meanGap = extent / static_cast<double>(heights.size() - 1);
  const double finest = finestGap(heights);
  const bool isCoarserThanStated = statedStep > 0 && finest > 1.5 * statedStep;
  if (!isCoarserThanStated && isEven(heights, meanGap)) return {};

  // Two slices that nearly coincide must not multiply the size of the volume.
  const double wanted = isCoarserThanStated ? std::max(statedStep, extent / 10'000)
                                            : std::max(finest, meanGap / (statedStep > 0 ? 1000 : 8));
  const double steps = std::round(extent / wanted);
  std::vector<GridPlace> grid(static_cast<std::size_t>(steps) + 1);
  for (std::size_t i = 0, nearest = 0; i < grid.size(); ++i) {
    const double height = heights.front() + extent * static_cast<double>(i) / steps;
    while (nearest + 1 < heights.size() && heights[nearest + 1] - height < height - heights[nearest])
      ++nearest;
    grid[i] = {nearest, std::abs(heights[nearest] - height) > extent / steps / 2};
  }
  return grid;
}

}  // namespace warplens::io
