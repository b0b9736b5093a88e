#include "compute/histogram/binning.hpp"

#include "compute/core/error.hpp"

namespace warplens {

EvenBins::EvenBins(const Executor& executor, Interval range, Index bins) : edges_(bins + 1) {
  if (!std::isfinite(range.width())) throw ParameterError("range", "the range must be of finite width");
  if (range.width() <= 0) throw UsageError("range", "the range must end above its start");

  const double step = range.width() / static_cast<double>(bins);
  for (Index edge = 0; edge < bins; ++edge) edges_[edge] = static_cast<double>(edge) * step + range.low;
  edges_.back() = range.high;
  deviceEdges_ = executor.upload(edges_);
}

Binning EvenBins::binning(Rescale rescale, Closed closed) const {
  Binning result{.edges = deviceEdges_.data(),
                 .bins = static_cast<int>(edges_.size() - 1),
                 .closed = closed,
                 .rescale = rescale};
  const double binsPerUnit = result.bins / (edges_.back() - edges_.front());
  const double slope = rescale.slope * binsPerUnit;
  const double intercept = (rescale.intercept - edges_.front()) * binsPerUnit + 0.5;

  // Four float32 roundings, each of a term no larger than |intercept| + slots; then the float64 roundings
  // in the edges and in the rescale. Both in bins, with room to spare.
  const double magnitude = std::abs(edges_.front()) + std::abs(edges_.back()) + std::abs(rescale.intercept);
  const double error = 0x1p-21 * (std::abs(intercept) + result.slots()) + 0x1p-49 * magnitude * binsPerUnit;
  const bool fitsFloat = std::abs(slope) > 1e-25 && std::abs(slope) < 1e25;
  if (fitsFloat && error < 0.5) {
    result.slope = static_cast<float>(slope);
    result.intercept = static_cast<float>(intercept);
    result.trusted = static_cast<float>(0.5 - error);
  }
  return result;
}

}  // namespace warplens
