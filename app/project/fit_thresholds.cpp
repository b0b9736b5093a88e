#include "app/project/fit_thresholds.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "compute/core/format.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

constexpr Index fittedBins = 1024;

/// Values beyond the range count in its end bins.
struct BinCounts {
  Interval range;
  std::vector<double> counts;

  [[nodiscard]] Index size() const { return std::ssize(counts); }
  [[nodiscard]] double sum(Index begin, Index end) const {
    return std::reduce(counts.begin() + begin, counts.begin() + end);
  }
  [[nodiscard]] double total() const { return sum(0, size()); }
  [[nodiscard]] Index filledBins() const { return size() - std::ranges::count(counts, 0); }
  [[nodiscard]] double binWidth() const { return range.width() / static_cast<double>(size()); }
  [[nodiscard]] double valueAt(double bin) const { return range.low + (bin + 0.5) * binWidth(); }

  /// Gives the first bin by whose end that share of the values has come.
  [[nodiscard]] Index quantile(double share) const {
    double left = share * total();
    return std::min(
        std::ranges::find_if(counts, [&](double count) { return (left -= count) <= 0; }) - counts.begin(),
        size() - 1);
  }

  [[nodiscard]] double meanAbove(double bin) const {
    double count = 0;
    double moment = 0;
    for (auto i = static_cast<Index>(bin) + 1; i < size(); ++i) {
      count += counts[i];
      moment += counts[i] * static_cast<double>(i);
    }
    return count > 0 ? moment / count : bin;
  }
};

BinCounts countWithin(const Executor& executor, const Array& values, Interval range) {
  const Histogram counted = histogram(executor, values, {.bins = fittedBins, .range = range});
  BinCounts bins{range, {counted.counts.begin(), counted.counts.end()}};
  bins.counts.front() += static_cast<double>(counted.below);
  bins.counts.back() += static_cast<double>(counted.above);
  return bins;
}

/// Narrows the range until a few hot voxels no longer squeeze all the others into a few bins.
BinCounts countBulk(const Executor& executor, const Array& values, const Summary& summary) {
  const BinCounts whole = countWithin(executor, values, {summary.min, summary.max});
  BinCounts bins = whole;
  constexpr int mostPasses = 8;
  for (int pass = 0; pass < mostPasses; ++pass) {
    const auto first = static_cast<double>(bins.quantile(0.001));
    const auto last = static_cast<double>(bins.quantile(0.999));
    const double width = last - first + 1;
    if (width > fittedBins / 16.0) return bins;
    const Interval narrower{std::max(summary.min, bins.valueAt(first - 4 * width)),
                            std::min(summary.max, bins.valueAt(last + 4 * width))};
    const bool isResolvable =
        narrower.width() > 1e-9 * std::max(std::abs(narrower.low), std::abs(narrower.high));
    if (!isResolvable) break;
    bins = countWithin(executor, values, narrower);
  }
  return whole;  // Nearly all voxels have one value, as in a sparse mask.
}

/// Whole numbers fill only some bins, so the blur is at least as wide as their gaps.
double blurFor(const BinCounts& bins) {
  constexpr double least = 6;
  constexpr Index mostLabels = 8;
  if (bins.filledBins() <= mostLabels) return least;
  std::vector<Index> gaps;
  const Index last = bins.quantile(0.999);
  for (Index bin = bins.quantile(0.001), before = bin; ++bin <= last;) {
    if (bins.counts[bin] > 0) gaps.push_back(bin - std::exchange(before, bin));
  }
  std::ranges::sort(gaps);
  // Few voxels make a ragged histogram.
  return std::max(
      {least, gaps.empty() ? 0 : static_cast<double>(gaps[gaps.size() / 2]), 150 / std::cbrt(bins.total())});
}

std::vector<double> blurred(const BinCounts& bins, double sigma) {
  std::vector<double> density(bins.size());
  const auto reach = static_cast<Index>(4 * sigma);
  for (Index offset = -reach; offset <= reach; ++offset) {
    const double weight = std::exp(-std::pow(static_cast<double>(offset) / sigma, 2) / 2);
    for (Index bin = std::max<Index>(0, -offset); bin < std::min(bins.size(), bins.size() - offset); ++bin)
      density[bin] += weight * bins.counts[bin + offset];
  }
  return density;
}

/// A histogram turned so that the objects lie toward its end. All places are bins.
class PeakFit {
 public:
  explicit PeakFit(BinCounts bins)
      : bins_(std::move(bins)), blur_(blurFor(bins_)), density_(blurred(bins_, blur_)) {}

  /// The low end lets a voxel be foreground, and the high end makes it so.
  [[nodiscard]] Interval thresholds() const {
    const std::vector<Index> peaks = phasePeaks();
    return peaks.size() > 1 ? betweenPeaks(peaks[peaks.size() - 2], peaks.back()) : inTail(peaks.front());
  }

 private:
  [[nodiscard]] Index valleyBetween(Index left, Index right) const {
    return std::min_element(density_.begin() + left, density_.begin() + right + 1) - density_.begin();
  }

  /// Of two maxima with no real dip between them, only the higher counts.
  [[nodiscard]] std::vector<Index> distinctPeaks() const {
    std::vector<Index> peaks;
    for (Index bin = 0; bin < bins_.size(); ++bin) {
      if ((bin > 0 && density_[bin - 1] >= density_[bin]) ||
          (bin + 1 < bins_.size() && density_[bin + 1] > density_[bin]))
        continue;
      peaks.push_back(bin);
      while (peaks.size() > 1) {
        const Index left = peaks[peaks.size() - 2];
        const Index right = peaks.back();
        const Index lower = density_[left] < density_[right] ? left : right;
        const double dip = density_[lower] - density_[valleyBetween(left, right)];
        if (dip > 0.1 * density_[lower] && dip > 2.5 * std::sqrt(density_[lower])) break;
        std::erase(peaks, lower);
      }
    }
    return peaks;
  }

  /// A phase has a hundredth of the voxels or more. Padding and saturation are none, beside two that are.
  [[nodiscard]] std::vector<Index> phasePeaks() const {
    const std::vector<Index> all = distinctPeaks();
    std::vector<Index> phases;
    std::vector<Index> unclipped;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Index begin = i > 0 ? valleyBetween(all[i - 1], all[i]) : 0;
      const Index end = i + 1 < all.size() ? valleyBetween(all[i], all[i + 1]) : bins_.size();
      const double voxels = bins_.sum(begin, end);
      if (voxels < 0.01 * bins_.total()) continue;
      phases.push_back(all[i]);
      const double atEnds =
          (begin == 0 ? bins_.counts.front() : 0) + (end == bins_.size() ? bins_.counts.back() : 0);
      if (atEnds < voxels / 2) unclipped.push_back(all[i]);
    }
    if (phases.empty()) return {std::ranges::max_element(density_) - density_.begin()};
    return unclipped.size() > 1 ? unclipped : phases;
  }

  /// Takes the noise from the peak's narrower flank, since edges of objects widen the other.
  [[nodiscard]] double noiseAt(Index peak) const {
    const auto halfWidth = [&](Index step) {
      Index bin = peak;
      while (bin >= 0 && bin < bins_.size() && density_[bin] > density_[peak] / 2) bin += step;
      return static_cast<double>(bin < 0 ? bins_.size() : std::abs(bin - peak));
    };
    const double sigma = std::min(halfWidth(-1), halfWidth(1)) / std::sqrt(2 * std::numbers::ln2);
    return std::sqrt(std::max(sigma * sigma - blur_ * blur_, 0.0));
  }

  /// A blurred edge lies halfway between two phases. But where noise fills that place, the valley errs less.
  [[nodiscard]] Interval betweenPeaks(Index ground, Index objects) const {
    const Index valley = valleyBetween(ground, objects);
    const double limit = density_[valley] +
                         0.25 * std::min(density_[valley], density_[objects] - density_[valley]) +
                         0.01 * std::min(density_[ground], density_[objects]);
    Index edge = std::midpoint(ground, objects);
    while (density_[edge] > limit) edge += edge < valley ? 1 : -1;
    const auto weak = static_cast<double>(edge);
    const auto toward = [&](double share) { return std::lerp(weak, static_cast<double>(objects), share); };
    return {weak, std::clamp(static_cast<double>(ground) + 4.5 * noiseAt(ground), toward(0.25), toward(0.9))};
  }

  /// Objects with no peak of their own are the tail of the ground's.
  [[nodiscard]] Interval inTail(Index peak) const {
    const auto ground = static_cast<double>(peak);
    const double noise = noiseAt(peak);
    // The ground is about symmetric, so what it has beyond the mirror image of its other half is objects.
    const double groundShare = (2 * bins_.sum(0, peak) + bins_.counts[peak]) / bins_.total();
    const double clearOfNoise = std::clamp(static_cast<double>(bins_.quantile(groundShare)),
                                           ground + 1.5 * noise, ground + 3 * noise);
    double weak = ground + 3 * noise;
    constexpr int rounds = 50;
    for (int round = 0; round < rounds; ++round)
      weak = std::max(clearOfNoise, std::midpoint(ground, bins_.meanAbove(weak)));
    return {weak, std::max(weak + 1.5 * noise, std::lerp(weak, bins_.meanAbove(weak), 0.25))};
  }

  BinCounts bins_;
  double blur_;
  std::vector<double> density_;
};

}  // namespace

Interval fitThresholds(const Executor& executor, const Array& values, bool dark) {
  const Summary summary = summarize(executor, values);
  if (summary.finite == 0) return {};
  if (summary.min == summary.max) return {summary.min, summary.min};
  BinCounts bins = countBulk(executor, values, summary);
  if (dark) std::ranges::reverse(bins.counts);
  const auto [weak, strong] = PeakFit(bins).thresholds();
  const auto valueAt = [&](double bin) {
    return roundToPrecision(bins.valueAt(dark ? fittedBins - 1 - bin : bin), bins.binWidth());
  };
  return dark ? Interval{valueAt(strong), valueAt(weak)} : Interval{valueAt(weak), valueAt(strong)};
}

}  // namespace warplens::project
