#include "app/io/dicom/stack.hpp"

#include <format>
#include <ranges>

#include "app/io/basics/values.hpp"
#include "app/io/dicom/even_grid.hpp"
#include "app/io/volumes/geometry.hpp"
#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::io {
namespace {

using Slices = std::vector<DicomSlice>;

Vector3 difference(const Vector3& a, const Vector3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

bool goTogether(const DicomSlice& a, const DicomSlice& b) {
  const auto isAlike = [&](int axis) {
    return lengthOf(difference(a.axes().at(axis), b.axes().at(axis))) < 0.01;
  };
  const auto hasSameSize = [&](int axis) {
    return !a.pixelSize || !b.pixelSize ||
           std::abs(a.pixelSize->at(axis) - b.pixelSize->at(axis)) <= 1e-3 * std::abs(a.pixelSize->at(axis));
  };
  return a.seriesId == b.seriesId && a.segment == b.segment && isAlike(0) && isAlike(1) && hasSameSize(0) &&
         hasSameSize(1);
}

std::string fileNameOf(const DicomSlice& slice) {
  return slice.file.filename();
}

Vector3 positionOf(const DicomSlice& slice) {
  return slice.position.value_or(Vector3());
}

/// Measures along the normal of the first slice, since those of the others may be rounded differently.
double heightOf(const DicomSlice& slice, const Vector3& normal) {
  return dot(normal, positionOf(slice));
}

/// The slices at each position, in the order of their instances.
std::vector<Slices> groupByPosition(Slices slices) {
  const auto height = [normal = slices.front().axes()[2]](const DicomSlice& slice) {
    return heightOf(slice, normal);
  };
  std::ranges::stable_sort(slices, {}, height);
  // Positions are rounded, so a step that is tiny beside the mean step is none.
  const double meanStep =
      (height(slices.back()) - height(slices.front())) / static_cast<double>(slices.size());
  const double sameHeight = std::max(0.01 * meanStep, 1e-4);
  std::vector<Slices> levels;
  for (DicomSlice& slice : slices) {
    if (levels.empty() || height(slice) - height(levels.back().front()) > sameHeight) levels.emplace_back();
    levels.back().push_back(std::move(slice));
  }
  for (Slices& level : levels) {
    std::ranges::stable_sort(level, {}, [](const DicomSlice& one) {
      return std::tuple(one.instanceNumber, one.temporalPosition, one.echoTime, one.frame);
    });
  }
  return levels;
}

/// Where two blocks of a scan meet, a few positions come twice. Many would be frames that are incomplete.
void dropOverlap(Reading& reading, std::vector<Slices>& levels) {
  const auto isRepeated = [](const Slices& level) { return level.size() > 1; };
  const Index repeated = std::ranges::count_if(levels, isRepeated);
  if (repeated == 0 || 4 * repeated > std::ssize(levels)) return;
  reading.notes.push_back({std::format("it has further slices at {}, such as {}; the first at each was taken",
                                       formatCount(repeated, "position"),
                                       fileNameOf(std::ranges::find_if(levels, isRepeated)->back()))});
  for (Slices& level : levels) level.resize(1);
}

/// Fills a grid of even steps with the nearest slices, unless they lie on one already.
std::vector<Slices> evenlySpaced(Reading& reading, std::vector<Slices> levels) {
  const DicomSlice& first = levels.front().front();
  std::vector<double> heights;
  heights.reserve(levels.size());
  for (const Slices& level : levels) heights.push_back(heightOf(level.front(), first.axes()[2]));
  const std::vector<double> gaps = gapsBetween(heights);
  const auto [least, most] = std::ranges::minmax_element(gaps);
  const bool isMask = first.isMask;
  // Slices may be thinner than their spacing, which the least of several gaps then tells better.
  const double maskStep = first.statesSpacing || gaps.size() < 2 ? std::abs(first.thickness) : *least;
  const std::vector<GridPlace> grid = evenGridOver(heights, isMask ? maskStep : 0);
  if (grid.empty() || reading.options.spacing) return levels;

  std::vector<Slices> even;
  for (const auto& [nearest, isFar] : grid) {
    // A mask leaves out the slices in which it has no voxel.
    for (DicomSlice& slice : even.emplace_back(levels[nearest])) slice.isBlank = isMask && isFar;
  }
  if (isMask) return even;
  const Slices* before = &levels[most - gaps.begin()];
  reading.notes.push_back(
      {std::format("its slices are from {} to {} mm apart, so {} even ones were taken from the nearest; some "
                   "may be missing between {} and {}. To keep them as they are, give a voxel size",
                   formatNumber(*least, 4), formatNumber(*most, 4), formatCount(std::ssize(even)),
                   fileNameOf(before[0].front()), fileNameOf(before[1].front())),
       "spacing"});
  return even;
}

Geometry placeSlices(std::span<const DicomSlice> slices, bool byPosition) {
  const DicomSlice& first = slices.front();
  const auto [width, height] = first.pixelSize.value_or(std::array{1.0, 1.0});
  Geometry geometry{.spacing = {usableSpacing(width), usableSpacing(height), usableSpacing(first.thickness)},
                    .origin = positionOf(first),
                    .anatomical = first.orientation.has_value()};
  if (first.pixelSize) geometry.unit = "mm";
  std::array<Vector3, 3> axes = first.axes();
  if (byPosition && slices.size() > 1) {
    // With a tilted gantry this is not the normal, and the volume is sheared.
    axes[2] = difference(positionOf(slices.back()), positionOf(first));
    geometry.spacing[2] = usableSpacing(lengthOf(axes[2]) / static_cast<double>(slices.size() - 1));
  }
  for (std::size_t axis = 0; axis < 3; ++axis) pointAlong(geometry, axis, axes.at(axis));
  return geometry;
}

}  // namespace

Slices chooseSeries(Reading& reading, Slices slices) {
  std::vector<Slices> all;
  std::set<std::tuple<std::string, std::string, Index, std::optional<Vector3>, double>> seen;
  for (DicomSlice& slice : slices) {
    const bool isNew =
        seen.emplace(slice.seriesId, slice.instanceId, slice.frame, slice.position, slice.instanceNumber)
            .second;
    if (!isNew && !slice.instanceId.empty()) continue;
    const auto series =
        std::ranges::find_if(all, [&](const Slices& one) { return goTogether(one.front(), slice); });
    (series == all.end() ? all.emplace_back() : *series).push_back(std::move(slice));
  }
  std::ranges::stable_sort(all, std::greater{}, &Slices::size);

  std::vector<Part> parts;
  std::map<std::string, int> uses;
  for (const Slices& series : all) {
    const DicomSlice& first = series.front();
    const std::string number = first.seriesNumber.empty() ? "0" : first.seriesNumber;
    const int use = ++uses[number];
    std::string about = first.description + (first.description.empty() ? "" : ", ");
    if (first.segment > 0) about += std::format("segment {}, ", first.segment);
    about += formatShape({first.layout.width, first.layout.height, std::ssize(series)});
    const auto hasOtherPixels = [&](const Slices& other) {
      return other.front().seriesId == first.seriesId && other.front().pixelSize != first.pixelSize;
    };
    if (first.pixelSize && std::ranges::any_of(all, hasOtherPixels))
      about += std::format(", pixels of {} mm", formatNumber(first.pixelSize->front()));
    parts.push_back({use == 1 ? number : std::format("{}.{}", number, use), about});
  }
  std::optional<std::string> wanted = reading.options.series;
  for (std::size_t i = 0; i < all.size() && wanted && !uses.contains(*wanted); ++i) {
    if (wanted == all[i].front().seriesId || wanted == all[i].front().description) wanted = parts[i].name;
  }
  return std::move(all[reading.choose("series", wanted, parts, "series")]);
}

DicomStack stackSlices(Reading& reading, Slices slices) {
  Paths files;
  std::vector<PageLayout> layouts;
  for (const DicomSlice& slice : slices) {
    files.push_back(slice.file);
    layouts.push_back(slice.layout);
  }
  requireAlike(files, layouts);

  DicomStack stack;
  const bool byPosition =
      std::ranges::all_of(slices, &std::optional<Vector3>::has_value, &DicomSlice::position);
  if (byPosition) {
    std::vector<Slices> levels = groupByPosition(std::move(slices));
    dropOverlap(reading, levels);
    const auto [fewest, most] = std::ranges::minmax_element(levels, {}, &Slices::size);
    if (fewest->size() != most->size()) {
      throw Error(std::format("the series has {} at the position of {}, but {} at that of {}",
                              formatCount(std::ssize(*most), "slice"), fileNameOf(most->front()),
                              fewest->size(), fileNameOf(fewest->front())));
    }
    stack.frames = std::ssize(*most);
    levels = evenlySpaced(reading, std::move(levels));
    for (Index frame = 0; frame < stack.frames; ++frame) {
      for (const Slices& level : levels) stack.slices.push_back(level[frame]);
    }
  } else {
    std::ranges::stable_sort(slices, {}, &DicomSlice::instanceNumber);
    stack.slices = std::move(slices);
    stack.lacksSliceSpacing = stack.slices.size() > 1 && stack.slices.front().thickness == 0;
    if (files.front() != files.back()) {
      reading.notes.push_back(
          {"its slices do not say where they lie, so they were ordered by their numbers", "spacing"});
    }
  }
  stack.geometry = placeSlices(std::span(stack.slices).first(stack.slices.size() / stack.frames), byPosition);
  return stack;
}

}  // namespace warplens::io
