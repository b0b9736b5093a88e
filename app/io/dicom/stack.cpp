#include "app/io/dicom/stack.hpp"

#include <format>
#include <numeric>
#include <ranges>

#include "app/io/text/values.hpp"
#include "app/io/volumes/geometry.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

using Slices = std::vector<DicomSlice>;

Vector3 difference(const Vector3& a, const Vector3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

std::array<Vector3, 3> axesOf(const DicomSlice& slice) {
  if (!slice.orientation) return Geometry().direction;
  const auto& [x, y] = *slice.orientation;
  return {x, y, Vector3{x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]}};
}

bool goTogether(const DicomSlice& a, const DicomSlice& b) {
  const auto isAlike = [&](int axis) {
    return lengthOf(difference(axesOf(a).at(axis), axesOf(b).at(axis))) < 0.01;
  };
  return a.seriesId == b.seriesId && isAlike(0) && isAlike(1);
}

std::string fileNameOf(const DicomSlice& slice) {
  return slice.file.filename();
}

Vector3 positionOf(const DicomSlice& slice) {
  return slice.position.value_or(Vector3());
}

/// The slices at each position, in the order of their instances.
std::vector<Slices> groupByPosition(Slices slices) {
  const Vector3 normal = axesOf(slices.front())[2];
  const auto height = [&](const DicomSlice& slice) {
    return std::inner_product(normal.begin(), normal.end(), positionOf(slice).begin(), 0.0);
  };
  std::ranges::stable_sort(slices, {}, height);
  std::vector<Slices> levels;
  for (DicomSlice& slice : slices) {
    constexpr double sameHeight = 1e-4;
    if (levels.empty() || height(slice) - height(levels.back().front()) > sameHeight) levels.emplace_back();
    levels.back().push_back(std::move(slice));
  }
  for (Slices& level : levels) {
    std::ranges::stable_sort(level, {},
                             [](const DicomSlice& one) { return std::pair(one.instanceNumber, one.frame); });
  }
  return levels;
}

void pointOutUnevenGaps(Reading& reading, std::span<const DicomSlice> slices, double mean) {
  std::vector<double> gaps;
  for (std::size_t i = 1; i < slices.size(); ++i)
    gaps.push_back(lengthOf(difference(positionOf(slices[i]), positionOf(slices[i - 1]))));
  const auto [least, most] = std::ranges::minmax_element(gaps);
  if (*most - *least <= 0.05 * mean + 0.01) return;  // Positions are rounded.
  const DicomSlice* before = &slices[most - gaps.begin()];
  reading.notes.push_back({std::format("its slices are from {} to {} mm apart, and the mean was taken; one "
                                       "may be missing between {} and {}",
                                       formatNumber(*least, 4), formatNumber(*most, 4), fileNameOf(before[0]),
                                       fileNameOf(before[1])),
                           "spacing"});
}

Geometry placeSlices(Reading& reading, std::span<const DicomSlice> slices, bool byPosition) {
  const DicomSlice& first = slices.front();
  const auto [width, height] = first.pixelSize.value_or(std::array{1.0, 1.0});
  Geometry geometry{.spacing = {usableSpacing(width), usableSpacing(height), usableSpacing(first.thickness)},
                    .origin = positionOf(first),
                    .anatomical = first.orientation.has_value()};
  if (first.pixelSize) geometry.unit = "mm";
  std::array<Vector3, 3> axes = axesOf(first);
  if (byPosition && slices.size() > 1) {
    // With a tilted gantry this is not the normal, and the volume is sheared.
    axes[2] = difference(positionOf(slices.back()), positionOf(first));
    geometry.spacing[2] = usableSpacing(lengthOf(axes[2]) / static_cast<double>(slices.size() - 1));
    pointOutUnevenGaps(reading, slices, geometry.spacing[2]);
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
    parts.push_back(
        {use == 1 ? number : std::format("{}.{}", number, use),
         std::format("{}{}{}", first.description, first.description.empty() ? "" : ", ",
                     formatShape({first.layout.width, first.layout.height, std::ssize(series)}))});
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
    const std::vector<Slices> levels = groupByPosition(std::move(slices));
    const auto [fewest, most] = std::ranges::minmax_element(levels, {}, &Slices::size);
    if (fewest->size() != most->size()) {
      throw Error(std::format("the series has {} at the position of {}, but {} at that of {}",
                              formatCount(std::ssize(*most), "slice"), fileNameOf(most->front()),
                              fewest->size(), fileNameOf(fewest->front())));
    }
    stack.frames = std::ssize(*most);
    for (Index frame = 0; frame < stack.frames; ++frame) {
      for (const Slices& level : levels) stack.slices.push_back(level[frame]);
    }
  } else {
    std::ranges::stable_sort(slices, {}, &DicomSlice::instanceNumber);
    stack.slices = std::move(slices);
    if (files.front() != files.back()) {
      reading.notes.push_back(
          {"its slices do not say where they lie, so they were ordered by their numbers", "spacing"});
    }
  }
  stack.geometry =
      placeSlices(reading, std::span(stack.slices).first(stack.slices.size() / stack.frames), byPosition);
  return stack;
}

}  // namespace warplens::io
