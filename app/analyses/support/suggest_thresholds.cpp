#include "app/analyses/support/suggest_thresholds.hpp"

#include "base/format.hpp"
#include "compute/phases/otsu.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {

Interval suggestThresholds(const Executor& executor, const Array& values,
                           const model::ThresholdRecipe& recipe, bool dark) {
  ValueClasses classes = otsuClasses(executor, values, recipe.classes);
  if (classes.means.empty()) return {};
  if (classes.thresholds.empty()) return {classes.means.front(), classes.means.front()};
  if (!dark) {
    std::ranges::reverse(classes.thresholds);
    std::ranges::reverse(classes.means);
  }
  const Summary summary = summarize(executor, values);
  const double binWidth = (summary.max - summary.min) / otsuBins;
  double strong = classes.thresholds.front();
  double weak = strong;
  if (recipe.growsIntoNext) {
    weak = classes.thresholds.at(std::min<std::size_t>(1, classes.thresholds.size() - 1));
  } else if (std::abs(classes.means.front() - (dark ? summary.min : summary.max)) > 2 * binWidth) {
    strong = classes.means.front();  // Of a class of one value, the mean would seed nothing.
  }
  return {roundToPrecision(std::min(weak, strong), binWidth),
          roundToPrecision(std::max(weak, strong), binWidth)};
}

}  // namespace warplens::analyses
