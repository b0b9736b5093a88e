#include "compute/histogram/binning.hpp"

#include "base/error.hpp"

namespace warplens {

EvenBins::EvenBins(const Executor& executor, Interval range, Index bins, Closed closed, bool logarithmic)
    : edges_(bins + 1), logarithmic_(logarithmic) {
  if (!std::isfinite(range.width())) throw ParameterError("range", "the range must be of finite width");
  if (range.width() <= 0) throw UsageError("range", "the range must end above its start");

  if (logarithmic) {
    if (range.low <= 0) throw ParameterError("range", "a logarithmic range must start above zero");
    // Dividing last puts an edge exactly on each power of ten, where the range allows it.
    const double first = std::log10(range.low);
    const double decades = std::log10(range.high) - first;
    for (Index edge = 1; edge < bins; ++edge)
      edges_[edge] = std::pow(10.0, first + decades * static_cast<double>(edge) / static_cast<double>(bins));
    edges_.front() = range.low;
  } else {
    const double step = range.width() / static_cast<double>(bins);
    for (Index edge = 0; edge < bins; ++edge) edges_[edge] = static_cast<double>(edge) * step + range.low;
  }
  edges_.back() = range.high;

  // Both ends belong to the range.
  std::vector<double> leastPast = edges_;
  for (Index edge = closed == Closed::left ? bins : 1; edge <= bins; ++edge)
    leastPast[edge] = std::nextafter(edges_[edge], infinity);
  deviceEdges_ = executor.upload(leastPast);
}

EvenBins EvenBins::of(const Executor& executor, const Histogram& whole,
                      const HistogramParameters& parameters) {
  // The bins of categories start below zero, and are never logarithmic.
  const Interval range{whole.edges.front(), whole.edges.back()};
  return {executor, range, std::ssize(whole.counts), parameters.closed,
          parameters.logarithmic && range.low > 0};
}

Binning EvenBins::binning(Rescale rescale) const {
  Binning result{
      .edges = deviceEdges_.data(), .bins = static_cast<int>(edges_.size() - 1), .rescale = rescale};
  if (logarithmic_) return result;  // With no estimate to trust, it searches the edges.
  const double binsPerUnit = result.bins / (edges_.back() - edges_.front());
  const double slope = rescale.slope * binsPerUnit;
  const double storedLow = (edges_.front() - rescale.intercept) / rescale.slope;
  result.origin = std::abs(storedLow) < 1e38 ? static_cast<float>(storedLow) : 0;
  const double intercept = (rescale(result.origin) - edges_.front()) * binsPerUnit + 0.5;

  // Five float32 roundings, each of a term no larger than |intercept| + slots; then the float64 roundings
  // in the edges and in the rescale. Both in bins, with room to spare.
  const double magnitude = std::abs(edges_.front()) + std::abs(edges_.back()) + std::abs(rescale.intercept);
  const double error = 0x1p-21 * (std::abs(intercept) + result.slots()) + 0x1p-48 * magnitude * binsPerUnit;
  const bool fitsFloat = std::abs(slope) > 1e-25 && std::abs(slope) < 1e25 && result.bins < 1 << 22;
  if (fitsFloat && error < 0.5) {
    result.slope = static_cast<float>(slope);
    result.intercept = static_cast<float>(intercept);
    result.trusted = static_cast<float>(0.5 - error);
  }
  return result;
}

}  // namespace warplens
