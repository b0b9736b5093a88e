#include "app/analyses/support/fit_thresholds.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "compute/histogram/histogram.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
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

  [[nodiscard]] double shareBelow(double bin) const {
    return sum(0, std::clamp<Index>(std::llround(std::ceil(bin)), 0, size())) / total();
  }
  [[nodiscard]] double shareAbove(double bin) const { return 1 - shareBelow(std::floor(bin) + 1); }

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

/// Narrows the range if a few hot voxels squeeze all the others into a few bins.
BinCounts countBulk(const Executor& executor, const Array& values, const Summary& summary) {
  constexpr double few = 0.001;
  BinCounts whole = countWithin(executor, values, {summary.min, summary.max});
  if (whole.quantile(1 - few) - whole.quantile(few) > fittedBins / 16) return whole;
  const std::vector<double> ends = quantiles(executor, values, summary.finite, {few, 1 - few});
  const double width = ends[1] - ends[0];
  // In a sparse mask, nearly all voxels have one value.
  if (width <= 1e-9 * std::abs(ends[0])) return whole;
  return countWithin(
      executor, values,
      {std::max(summary.min, ends[0] - 4 * width), std::min(summary.max, ends[1] + 4 * width)});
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

/// Sums the jumps between the filled inner bins that are too large for chance, less those of one sharp peak.
double raggedness(const BinCounts& bins) {
  double jumps = 0;
  double before = 0;
  double highest = 0;
  for (Index bin = 1; bin < bins.size() - 1; ++bin) {
    const double count = bins.counts[bin];
    if (count == 0) continue;
    if (const double jump = std::abs(count - before); jump > 3 * std::sqrt(count + before)) jumps += jump;
    highest = std::max(highest, count);
    before = count;
  }
  return jumps + before - 2 * highest;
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

/// Gives the number of deviations below which normal noise has that share.
double normalQuantile(double share) {
  Interval bounds{-8, 8};
  while (bounds.width() > 1e-6) {
    const double middle = std::midpoint(bounds.low, bounds.high);
    (std::erfc(-middle / std::numbers::sqrt2) / 2 < share ? bounds.low : bounds.high) = middle;
  }
  return bounds.low;
}

BinCounts reversedIf(bool reverses, BinCounts bins) {
  if (reverses) std::ranges::reverse(bins.counts);
  return bins;
}

/// The fit reverses the histogram for dark objects, so that objects always lie toward its end. All positions
/// are bins of that histogram.
class PeakFit {
 public:
  PeakFit(const BinCounts& bins, bool dark)
      : isReversed_(dark),
        bins_(reversedIf(dark, bins)),
        blur_(blurFor(bins_)),
        density_(blurred(bins_, blur_)) {}

  /// The low end lets a voxel be foreground, and the high end makes it so.
  [[nodiscard]] Interval thresholds() const {
    const auto last = static_cast<double>(bins_.size() - 1);
    if (isSmoothedMask()) return {last / 2, std::lerp(last / 2, last, 0.25)};
    std::vector<Index> peaks = phasePeaks();
    if (peaks.size() == 1) return aroundPeak(peaks.front());
    if (peaks.size() == 2 && isPaddedWithBrightTail(peaks.back()))
      return inBrightTail(middleOf(peaks.back()), noiseAt(peaks.back()));
    // Peaks that lie close together, beside the range of all, are shades of one phase.
    const Index shades = peaks.back() - (peaks.back() - peaks.front()) / 5;
    while (peaks[peaks.size() - 2] > shades) peaks.pop_back();
    while (peaks.size() > 2 && areOneHeap(peaks[peaks.size() - 2], peaks.back()))
      peaks.erase(peaks.end() - 2);
    return betweenPeaks(peaks[peaks.size() - 2], peaks.back());
  }

 private:
  struct Phase {
    Index peak = 0;
    double voxels = 0;
    bool isClipped = false;
  };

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

  /// The blurred edges between two higher peaks may heap up. The heap is shallow or, where the grid cuts the
  /// edges at only a few places, it is low and has its mirror image on the other side of their middle.
  [[nodiscard]] bool isOfEdges(Index peak, Index begin, Index end) const {
    if (begin == 0 || end == bins_.size()) return false;
    const double height = density_[peak];
    const auto left = std::max_element(density_.begin(), density_.begin() + begin);
    const auto right = std::max_element(density_.begin() + end, density_.end());
    const double lower = std::min(*left, *right);
    if (lower <= height) return false;
    if (std::max(density_[begin], density_[end]) > 0.4 * height) return true;
    const Index mirror = (left - density_.begin()) + (right - density_.begin()) - peak;
    return (mirror < begin || mirror > end) && std::max(height, density_[mirror]) < lower / 3 &&
           density_[mirror] > height / 3;
  }

  /// A phase has a hundredth of the voxels or more.
  [[nodiscard]] std::vector<Phase> largePhases() const {
    const std::vector<Index> peaks = distinctPeaks();
    std::vector<Phase> phases;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
      const Index begin = i > 0 ? valleyBetween(peaks[i - 1], peaks[i]) : 0;
      const Index end = i + 1 < peaks.size() ? valleyBetween(peaks[i], peaks[i + 1]) : bins_.size();
      const double voxels = bins_.sum(begin, end);
      const double atEnds =
          (begin == 0 ? bins_.counts.front() : 0) + (end == bins_.size() ? bins_.counts.back() : 0);
      if (voxels >= 0.01 * bins_.total() && !isOfEdges(peaks[i], begin, end))
        phases.push_back({peaks[i], voxels, atEnds >= voxels / 2});
    }
    return phases;
  }

  /// A smoothed mask has no noise to even out the few values that its edges take, so those form false peaks.
  /// Its commonest value is at an end, with the tail of its edges beside it. The values between the ends are
  /// ragged, and nowhere as crowded as a third phase would be.
  [[nodiscard]] bool isSmoothedMask() const {
    const Index size = bins_.size();
    // With more values than bins, whole numbers fall unevenly into them, which looks ragged too.
    if (bins_.filledBins() > size / 2) return false;
    const double inner = bins_.sum(1, size - 1);
    const auto isPileWithTail = [&](Index end, Index tail) {
      return bins_.counts[end] > 0.9 * std::ranges::max(bins_.counts) &&
             bins_.sum(tail, tail + size / 32) > inner / 8;
    };
    if (!isPileWithTail(0, 1) && !isPileWithTail(size - 1, size - 1 - size / 32)) return false;
    for (Index bin = size / 8; bin < size - size / 4; ++bin) {
      if (bins_.sum(bin, bin + size / 8) > 0.3 * inner) return false;
    }
    return raggedness(bins_) > 0.25 * inner && !std::ranges::all_of(largePhases(), &Phase::isClipped);
  }

  /// A pile at an end is no phase if it is another's clipped noise. At the dark end, beside two others, it is
  /// padding.
  [[nodiscard]] std::vector<Index> phasePeaks() const {
    const std::vector<Phase> phases = largePhases();
    const bool hasTwoUnclipped = std::ranges::count(phases, false, &Phase::isClipped) > 1;
    std::vector<Index> peaks;
    for (const Phase& phase : phases) {
      const auto spillsIntoIt = [&](const Phase& other) {
        return other.voxels > phase.voxels &&
               static_cast<double>(std::abs(other.peak - phase.peak)) < 3.5 * noiseAt(other.peak);
      };
      const bool isPadding = hasTwoUnclipped && &phase == (isReversed_ ? &phases.back() : &phases.front());
      if (!phase.isClipped || !(isPadding || std::ranges::any_of(phases, spillsIntoIt)))
        peaks.push_back(phase.peak);
    }
    if (peaks.empty()) return {std::ranges::max_element(density_) - density_.begin()};
    return peaks;
  }

  /// Gives the first bin that way at which the density has fallen to that share of the peak's.
  [[nodiscard]] Index flankOf(Index peak, Index step, double share) const {
    Index bin = peak;
    while (bin >= 0 && bin < bins_.size() && density_[bin] > density_[peak] * share) bin += step;
    return bin;
  }

  /// The top of a peak is flat, so its highest bin tells its middle badly.
  [[nodiscard]] double middleOf(Index peak) const {
    const Index left = flankOf(peak, -1, 0.8);
    return static_cast<double>(left < 0 ? 2 * peak : left + flankOf(peak, 1, 0.8)) / 2;
  }

  /// Takes the noise from the peak's narrower flank, since edges of objects widen the other.
  [[nodiscard]] double noiseAt(Index peak) const {
    const auto halfWidth = [&](Index step) {
      const Index bin = flankOf(peak, step, 0.5);
      return bin < 0 ? infinity : std::abs(static_cast<double>(bin) - middleOf(peak));
    };
    const double sigma = std::min(halfWidth(-1), halfWidth(1)) / std::sqrt(2 * std::numbers::ln2);
    return std::sqrt(std::max(sigma * sigma - blur_ * blur_, 0.0));
  }

  /// Small objects are mostly edge, and their values may heap up in several low bumps.
  [[nodiscard]] bool areOneHeap(Index left, Index right) const {
    return std::max(density_[left], density_[right]) < 0.1 * std::ranges::max(density_) &&
           density_[valleyBetween(left, right)] > 0.5 * std::min(density_[left], density_[right]);
  }

  /// Unlike air, padding has one value and no blurred edge.
  [[nodiscard]] bool isPaddedWithBrightTail(Index peak) const {
    const double noise = noiseAt(peak);
    return noise > 0 && bins_.shareBelow(1) > 0.01 && bins_.sum(1, peak / 2 + 1) == 0 &&
           isTail(bins_.shareAbove(middleOf(peak) + 8 * noise), noise);
  }

  /// Normal noise has 32 voxels in a million beyond four deviations.
  [[nodiscard]] bool isTail(double share, double noise) const {
    return share > 1e-4 + (noise > 1 ? 5 : 0.5) / bins_.total();
  }

  /// Where the background is partly clipped, its peak is a pile with no width. So the noise is taken from the
  /// shares in the pile and beside it. Gives nothing if what lies beside it is not noise with a tail.
  [[nodiscard]] std::optional<Interval> beyondClippedNoise() const {
    const double clipped = bins_.shareBelow(1);
    if (clipped < 0.02 || clipped > 0.9) return std::nullopt;
    const auto beside = static_cast<double>(bins_.quantile(std::midpoint(clipped, 1.0)));
    const double noise = beside / (normalQuantile(bins_.shareBelow(beside + 1)) - normalQuantile(clipped));
    const double middle = -normalQuantile(clipped) * noise;
    if (!isTail(bins_.shareAbove(middle + 4.5 * noise), noise)) return std::nullopt;
    return inBrightTail(middle, noise);
  }

  /// A blurred edge lies halfway between two phases. But where noise fills that place, the valley errs less.
  [[nodiscard]] Interval betweenPeaks(Index ground, Index objects) const {
    const auto valley = static_cast<double>(valleyBetween(ground, objects));
    double weak = static_cast<double>(ground + objects) / 2;
    weak = valley > weak ? std::clamp(middleOf(ground) + 2.5 * noiseAt(ground), weak, valley)
                         : std::clamp(middleOf(objects) - 2.5 * noiseAt(objects), valley, weak);
    const auto toward = [&](double share) { return std::lerp(weak, static_cast<double>(objects), share); };
    return {weak, std::clamp(static_cast<double>(ground) + 4.5 * noiseAt(ground), toward(0.25), toward(0.9))};
  }

  /// A phase with no peak of its own is a tail of the only one. With no tail, the phases overlap.
  [[nodiscard]] Interval aroundPeak(Index peak) const {
    if (const auto found = flankOf(peak, -1, 0.5) < 0 ? beyondClippedNoise() : std::nullopt) return *found;
    const double middle = middleOf(peak);
    const double noise = std::max(noiseAt(peak), 0.5);
    if (isTail(bins_.shareAbove(middle + 4 * noise), noise)) return inBrightTail(middle, noise);
    if (!isTail(bins_.shareBelow(middle - 4 * noise), noise)) return {middle, middle + noise};
    const auto ground = static_cast<double>(bins_.quantile(bins_.shareBelow(middle - 3 * noise) / 2));
    return {std::min(std::midpoint(ground, middle), middle - 2.5 * noise), middle - noise};
  }

  [[nodiscard]] Interval inBrightTail(double ground, double noise) const {
    const double clear = ground + 4 * noise;
    // The objects' own edges pull their mean down, so it is taken again from beyond halfway.
    double objects = ground;
    constexpr int rounds = 20;
    for (int round = 0; round < rounds; ++round)
      objects = bins_.meanAbove(std::max(clear, std::midpoint(ground, objects)));
    double weak = std::max(std::midpoint(ground, objects), ground + 2.25 * noise);
    // If the noise ends in a gap, and some objects lie just beyond it, those are faint ones.
    if (weak > clear) {
      const Index gap = valleyBetween(std::llround(clear), std::llround(std::min(weak, clear + 4 * noise)));
      if (density_[gap] < 0.1 * *std::max_element(&density_[gap], &density_[std::llround(weak)] + 1))
        weak = static_cast<double>(gap);
    }
    return {weak, std::max(std::min(clear, objects), std::lerp(weak, objects, 0.1))};
  }

  bool isReversed_;
  BinCounts bins_;
  double blur_;
  std::vector<double> density_;
};

}  // namespace

Interval fitThresholds(const Executor& executor, const Array& values, bool dark) {
  const Summary summary = summarize(executor, values);
  if (summary.finite == 0) return {};
  if (summary.min == summary.max) return {summary.min, summary.min};
  const BinCounts bins = countBulk(executor, values, summary);
  const auto [weak, strong] = PeakFit(bins, dark).thresholds();
  const auto valueAt = [&](double bin) {
    return roundToPrecision(bins.valueAt(dark ? fittedBins - 1 - bin : bin), bins.binWidth());
  };
  return dark ? Interval{valueAt(strong), valueAt(weak)} : Interval{valueAt(weak), valueAt(strong)};
}

}  // namespace warplens::analyses
