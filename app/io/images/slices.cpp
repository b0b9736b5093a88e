#include <format>
#include <numeric>
#include <set>

#include "app/io/basics/errors.hpp"
#include "app/io/images/images.hpp"
#include "app/io/images/picture.hpp"
#include "app/io/images/tiff_description.hpp"
#include "app/io/volumes/units.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

/// Which of the numbers in like names counts the slices: that after a z, else the one with most values.
std::size_t sliceCounter(const Paths& files) {
  std::vector<std::set<std::string>> values(numbersIn(files.front()).size());
  for (const auto& file : files) {
    for (std::size_t i = 0; std::string& number : numbersIn(file)) {
      if (i < values.size()) values[i++].insert(std::move(number));
    }
  }
  std::size_t counter = 0;
  const auto merit = [&](std::size_t i) {
    return std::pair(values[i].size() > 1 && patternOf(files.front(), i).find("z#") != std::string::npos,
                     values[i].size());
  };
  for (std::size_t i = 1; i < values.size(); ++i) counter = merit(i) >= merit(counter) ? i : counter;
  return counter;
}

/// Like names are one series, unless they also count channels or the like, as "z0_c0" and "z0_c1" do.
std::map<std::string, Paths> groupByName(const Paths& files) {
  std::map<std::string, Paths> alike;
  for (const auto& file : files) alike[patternOf(file)].push_back(file);
  std::map<std::string, Paths> groups;
  for (const auto& [pattern, members] : alike) {
    const std::size_t counter = sliceCounter(members);
    std::map<std::string, Paths> stacks;
    for (const auto& file : members) stacks[patternOf(file, counter)].push_back(file);
    const std::size_t evenShare = members.size() / stacks.size();
    const auto hasEvenShare = [&](const auto& stack) { return stack.second.size() == evenShare; };
    const bool isGrid = stacks.size() > 1 && evenShare > 1 && std::ranges::all_of(stacks, hasEvenShare);
    if (!isGrid) stacks = {{pattern, members}};
    groups.merge(stacks);
  }
  return groups;
}

Paths chooseSlices(Reading& reading, const Paths& files) {
  std::map<std::string, Paths> ofPatterns = groupByName(files);
  std::vector<Part> series;
  Paths loners;
  for (const auto& [pattern, members] : ofPatterns) {
    if (members.size() > 1) series.push_back({pattern, formatCount(std::ssize(members), "slice")});
    if (members.size() == 1) loners.push_back(members.front());
  }
  if (series.empty()) return files;
  // Scanners put an overview beside the slices.
  if (!loners.empty()) {
    reading.notes.push_back(
        {std::format("it was read without {} named unlike the slices, such as {}",
                     formatCount(std::ssize(loners), "picture"), loners.front().filename().string())});
  }
  return ofPatterns[series[reading.choose("series", reading.options.series, series, "series")].name];
}

void pointOutGap(Reading& reading, const Paths& files) {
  const auto numberOf = [counter = sliceCounter(files)](const std::filesystem::path& file) {
    const std::vector<std::string> numbers = numbersIn(file);
    return counter < numbers.size() ? std::strtod(numbers[counter].c_str(), nullptr) : 0;
  };
  std::vector<double> steps;
  for (std::size_t i = 1; i < files.size(); ++i) steps.push_back(numberOf(files[i]) - numberOf(files[i - 1]));
  if (steps.empty()) return;
  const auto [least, most] = std::ranges::minmax_element(steps);
  if (*least == *most) return;
  const auto before = files.begin() + ((*least <= 0 ? least : most) - steps.begin());
  reading.notes.push_back(
      {std::format("the numbers jump from {} to {}: a slice may be missing or out of place",
                   before[0].filename().string(), before[1].filename().string())});
}

Picture openSlice(const Executor& executor, const std::filesystem::path& file) {
  return hasExtension(file, ".png") ? openPng(file) : openTiffSlice(executor, file);
}

/// A set of OME files says where each belongs. Gives the files in the order of the scan's planes.
std::vector<Index> placePlanes(const std::vector<Picture>& headers, Scan& scan) {
  std::vector<Index> order(headers.size());
  std::iota(order.begin(), order.end(), 0);
  std::set<std::array<Index, 3>> planes;
  std::array<std::set<Index>, 3> along;
  for (const Picture& header : headers) {
    planes.insert(header.plane);
    for (std::size_t i = 0; i < 3; ++i) along.at(i).insert(header.plane.at(i));
  }
  if (planes.size() < headers.size()) return order;

  const auto& [times, channels, slices] = along;
  TiffDescription set;
  set.stackInOrder("ZCT", {std::ssize(slices), std::ssize(channels), std::ssize(times)});
  if (set.pages() != std::ssize(headers)) {
    throw Error(std::format(
        "its OME files are of {}, {} and {}, so some are missing", formatCount(std::ssize(slices), "slice"),
        formatCount(std::ssize(channels), "channel"), formatCount(std::ssize(times), "time")));
  }
  scan.dimensions.resize(scan.planeRank());
  std::ranges::copy(set.stack, std::back_inserter(scan.dimensions));
  scan.takenAsSlices = set.takenAsSlices;
  std::map<Index, std::string> names;
  for (const Picture& header : headers) {
    if (header.channelNames.size() == 1) names[header.plane[1]] = header.channelNames.front();
  }
  if (!names.empty()) scan.channelNames.clear();
  for (const auto& [channel, name] : names) scan.channelNames.push_back(name);
  std::ranges::sort(order, {}, [&](Index i) { return headers[i].plane; });
  return order;
}

/// A slice that states no size is taken to have that of the others.
void requireOnePixelSize(const Paths& files, const std::vector<Picture>& headers) {
  const Geometry& first = headers.front().geometry;
  const auto odd = std::ranges::find_if(headers, [&](const Picture& header) {
    const Geometry& other = header.geometry;
    const double ratio = other.spacing[0] * conversionFactor(other.unit, first.unit) / first.spacing[0];
    return first.hasUnit() && other.hasUnit() && std::abs(ratio - 1) > 0.01;
  });
  if (odd == headers.end()) return;
  throw ParameterError(
      "spacing",
      std::format("{} has pixels of {} {}, but {} of {} {}; to stack them anyway, give a voxel size",
                  files[odd - headers.begin()].filename().string(), formatNumber(odd->geometry.spacing[0]),
                  odd->geometry.unit, files.front().filename().string(), formatNumber(first.spacing[0]),
                  first.unit));
}

}  // namespace

Dataset readPng(Reading& reading) {
  const Picture picture = openPng(reading.path);
  Scan scan = picture.layout.stackedAs(1);
  scan.channelNames = picture.channelNames;
  return takeVoxels(reading, scan,
                    Planes{[&](Index /*first*/, Index /*count*/, std::byte* to) { picture.decode(to); }});
}

Dataset readSlices(Reading& reading, const Paths& files) {
  const Executor& executor = reading.executor;
  const Paths slices = chooseSlices(reading, files);
  pointOutGap(reading, slices);
  const auto withSlice = [&](Index i, const auto& use) {
    return naming(slices[i].filename(), [&] { return use(openSlice(executor, slices[i])); });
  };

  std::vector<Picture> headers(slices.size());
  std::vector<PageLayout> layouts(slices.size());
  std::atomic<Index> done = 0;
  cpu::forChunks(executor, std::ssize(slices), 1, [&](Index i, Index /*end*/) {
    executor.report("Checking slices", done++, std::ssize(slices));
    headers[i] = withSlice(i, [](const Picture& picture) { return picture; });
    headers[i].decode = nullptr;  // This closes the file.
    layouts[i] = headers[i].layout;
  });
  requireAlike(slices, layouts);
  if (!reading.options.spacing) requireOnePixelSize(slices, headers);

  Scan scan = layouts.front().stackedAs(std::ssize(slices));
  scan.geometry = headers.front().geometry;
  scan.rescale = headers.front().rescale;
  scan.lacksSliceSpacing = headers.front().lacksSliceSpacing;
  scan.channelNames = headers.front().channelNames;
  const std::vector<Index> order = placePlanes(headers, scan);

  const auto read = [&](Index plane, Index /*count*/, std::byte* to) {
    const Index i = order[plane];
    withSlice(i, [&](const Picture& picture) {
      if (picture.layout != layouts[i]) throw Error("it changed while it was being read");
      picture.decode(to);
    });
  };
  return takeVoxels(reading, scan, Planes{read});
}

}  // namespace warplens::io
