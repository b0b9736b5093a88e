#include "compute/filter/brightness.hpp"

namespace warplens::filtering {
namespace {

/// Of one member of the probes that `counts`; NaN if there are none.
template <class Test>
double quantileOf(const std::vector<Probe>& probes, double Probe::* member, double share,
                  const Test& counts) {
  std::vector<double> values;
  for (const Probe& probe : probes) {
    if (counts(probe)) values.push_back(probe.*member);
  }
  if (values.empty()) return notANumber;
  const auto place = values.begin() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

bool anyProbe(const Probe& /*probe*/) {
  return true;
}

/// Otsu's, with the values beyond a range taken to be at its ends.
double thresholdOf(const std::vector<Probe>& probes, double least, double most) {
  constexpr Index bins = 256;
  const double width = (most - least) / bins;
  if (!(width > 0)) return notANumber;
  std::vector<double> counts(bins);
  double excess = 0;
  for (const Probe& probe : probes) {
    const double bin = std::floor(std::clamp((probe.value - least) / width, 0.0, bins - 1.0));
    ++counts[static_cast<Index>(bin)];
    excess += bin;
  }
  const auto total = static_cast<double>(probes.size());
  const double mean = excess / total;
  std::pair<double, double> best;
  double below = 0;
  double shortfall = 0;
  for (Index bin = 0; bin < bins - 1; ++bin) {
    below += counts[bin];
    shortfall += counts[bin] * (mean - static_cast<double>(bin));
    best = std::max(best, {shortfall * shortfall / (below * (total - below)), static_cast<double>(bin + 1)});
  }
  return least + best.second * width;
}

/// Gives nothing if the threshold lies in the shading of one material, and not on edges.
std::optional<Brightness> splitAt(double threshold, const std::vector<Probe>& probes, double quiet) {
  // Small pores and thin walls are blurred, so the most even probes tell a level best.
  const auto levelOf = [&](bool bright, double share) {
    const auto isOfClass = [&](const Probe& probe) { return (probe.value >= threshold) == bright; };
    const double even = quantileOf(probes, &Probe::spread, share, isOfClass);
    return quantileOf(probes, &Probe::value, 0.5,
                      [&](const Probe& probe) { return isOfClass(probe) && probe.spread <= even; });
  };
  const double dark = levelOf(false, 0.1);
  const double usual = levelOf(true, 0.5);
  const double contrast = usual - dark;
  const double step = quantileOf(probes, &Probe::spread, 0.2, [&](const Probe& probe) {
    return std::abs(probe.value - threshold) < contrast / 8;
  });
  return step < quiet + contrast / 5 ? std::nullopt
                                     : std::optional(Brightness{dark, usual, quiet, contrast / 4});
}

}  // namespace

Brightness brightnessOf(std::vector<Probe> probes) {
  const auto valueAt = [&](double share) { return quantileOf(probes, &Probe::value, share, anyProbe); };
  // Padding is darker than the air, and has no noise.
  std::erase_if(probes, [padding = valueAt(0.005)](const Probe& probe) {
    return probe.spread == 0 && probe.value <= padding;
  });
  const double quiet = quantileOf(probes, &Probe::spread, 0.1, anyProbe);
  // A little metal or a few dead voxels must not get a class of their own.
  const double least = valueAt(0.002);
  const double most = valueAt(0.97);
  // Strong shading may outweigh few pores, which then are a part of the darker class.
  const double first = thresholdOf(probes, least, most);
  for (const double threshold : {first, thresholdOf(probes, least, first)}) {
    if (const auto brightness = splitAt(threshold, probes, quiet)) return *brightness;
  }
  // There is one material. A dark level far away turns the scaling into a shift.
  return {least - 1000 * (most - least), valueAt(0.5), quiet, (most - least) / 3};
}

}  // namespace warplens::filtering
