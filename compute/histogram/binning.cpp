#include "compute/histogram/binning.hpp"

#include "base/error.hpp"

namespace warplens {
namespace {

/// The line that a Binning estimates by, before it is rounded to float32.
struct Estimate {
  float origin = 0;
  double slope = 0;
  double intercept = 0;
  /// In bins, apart from what the multiply-add rounds.
  double error = infinity;
};

Estimate estimateFromNumber(Interval range, int bins, Rescale rescale) {
  const double binsPerUnit = bins / range.width();
  const double storedLow = (range.low - rescale.intercept) / rescale.slope;
  const float origin = std::abs(storedLow) < 1e38 ? static_cast<float>(storedLow) : 0;
  // The edges and the rescale are rounded in float64.
  const double magnitude = std::abs(range.low) + std::abs(range.high) + std::abs(rescale.intercept);
  return {origin, rescale.slope * binsPerUnit, (rescale(origin) - range.low) * binsPerUnit + 0.5,
          0x1p-48 * magnitude * binsPerUnit};
}

Estimate estimateFromLogarithm(Interval range, int bins, Rescale rescale) {
  const Interval stored{range.low / rescale.slope, range.high / rescale.slope};
  if (rescale.intercept != 0 || stored.low < 1e-30 || stored.high > 1e30) return {};
  const double slope = bins / std::log2(range.high / range.low);
  const double intercept = 0.5 - std::log2(stored.low) * slope;
  // The number is rounded to float32, and its logarithm errs by up to two units in the last place.
  return {0, slope, intercept, 0x1p-22 * (slope + std::abs(intercept) + bins)};
}

}  // namespace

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
  Binning result{.edges = deviceEdges_.data(),
                 .bins = static_cast<int>(edges_.size() - 1),
                 .rescale = rescale,
                 .isRescaled = rescale != Rescale{},
                 .logarithmic = logarithmic_};
  const Interval range{edges_.front(), edges_.back()};
  const Estimate estimate = logarithmic_ ? estimateFromLogarithm(range, result.bins, rescale)
                                         : estimateFromNumber(range, result.bins, rescale);
  // Five float32 roundings, each of a term no larger than |intercept| + slots, with room to spare.
  const double error = 0x1p-21 * (std::abs(estimate.intercept) + result.slots()) + estimate.error;
  const bool fitsFloat =
      std::abs(estimate.slope) > 1e-25 && std::abs(estimate.slope) < 1e25 && result.bins < 1 << 22;
  if (fitsFloat && error < 0.5) {
    result.isEstimated = true;
    result.origin = estimate.origin;
    result.slope = static_cast<float>(estimate.slope);
    result.intercept = static_cast<float>(estimate.intercept);
    result.trusted = static_cast<float>(0.5 - error);
  }
  return result;
}

}  // namespace warplens
