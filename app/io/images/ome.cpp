#include "app/io/images/ome.hpp"

#include <format>
#include <map>
#include <set>

#include "app/io/basics/values.hpp"
#include "app/io/volumes/units.hpp"
#include "app/io/xml.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {
namespace {

/// A place along channels, slices and times, in the image's own order.
using PlaneIndex = std::array<Index, 3>;

/// A run of pages that hold consecutive planes.
struct TiffData {
  std::optional<Index> page;
  std::optional<Index> count;
  PlaneIndex first{};
  /// These name the planes' file if the image spans several files.
  std::string uuid;
  std::string fileName;
};

struct Pixels {
  std::string name;
  std::string order;
  PlaneIndex sizes{};
  Geometry geometry{.spacing = {}};
  std::vector<std::string> channelNames;
  std::vector<TiffData> runs;
  bool hasRunsElsewhere = false;

  [[nodiscard]] Index planes() const { return checkedProduct(sizes); }
};

struct OmeDocument {
  std::string uuid;
  std::vector<Pixels> images;
};

std::optional<Index> indexIn(std::string_view text) {
  const std::optional<int> index = parsePlain<int>(trimmed(text));
  return index >= 0 ? std::optional<Index>(index) : std::nullopt;
}

Pixels pixelsOf(XmlListener::Attributes attributes) {
  const std::string_view order = attributes["DimensionOrder"];
  const bool isValid =
      order.starts_with("XY") && std::ranges::is_permutation(order, std::string_view("XYZCT"));
  Pixels pixels{.order = isValid ? std::string(order.substr(2)) : "ZCT"};
  for (std::size_t i = 0; i < 3; ++i) {
    pixels.sizes.at(i) =
        std::max<Index>(1, indexIn(attributes[std::format("Size{}", pixels.order[i])]).value_or(1));
  }
  const auto unitAlong = [&](char letter) {
    const std::string_view unit = attributes[std::format("PhysicalSize{}Unit", letter)];
    return unit.empty() ? "um" : normalizedUnit(unit);
  };
  for (int axis = 0; const char letter : {'X', 'Y', 'Z'}) {
    const double size = parsePlain<double>(attributes[std::format("PhysicalSize{}", letter)]).value_or(0);
    pixels.geometry.spacing.at(axis++) = size * conversionFactor(unitAlong(letter), unitAlong('X'));
  }
  if (pixels.geometry.spacing != Vector3{}) pixels.geometry.unit = unitAlong('X');
  return pixels;
}

void takeChild(std::string_view element, XmlListener::Attributes attributes, Pixels& pixels) {
  if (element == "Channel" || element == "LogicalChannel") {
    pixels.channelNames.emplace_back(trimmed(attributes["Name"]));
    if (pixels.channelNames.size() > 1) return;
    // The colours of one page count among the channels.
    Index& channels = pixels.sizes.at(pixels.order.find('C'));
    channels =
        std::max<Index>(1, channels / std::max<Index>(1, indexIn(attributes["SamplesPerPixel"]).value_or(1)));
  } else if (element == "TiffData") {
    const std::optional<Index> count = indexIn(attributes["PlaneCount"]);
    TiffData& run = pixels.runs.emplace_back(indexIn(attributes["IFD"]),
                                             count ? count : indexIn(attributes["NumPlanes"]));
    for (std::size_t i = 0; i < 3; ++i)
      run.first.at(i) = indexIn(attributes[std::format("First{}", pixels.order[i])]).value_or(0);
  } else if (element == "UUID" && !pixels.runs.empty()) {
    pixels.runs.back().fileName = attributes["FileName"];
  }
}

/// Some programs cut the text short, so whatever comes before a fault is kept.
OmeDocument readDocument(std::string_view xml) {
  OmeDocument document;
  std::string name;
  const auto start = [&](std::string_view element, XmlListener::Attributes attributes) {
    if (element == "OME") document.uuid = attributes["UUID"];
    if (element == "Image") name = attributes["Name"];
    if (element == "Pixels") document.images.emplace_back(pixelsOf(attributes)).name = name;
    if (!document.images.empty()) takeChild(element, attributes, document.images.back());
  };
  const auto end = [&](std::string_view element, std::string_view text) {
    if (element == "UUID" && !document.images.empty() && !document.images.back().runs.empty())
      document.images.back().runs.back().uuid = trimmed(text);
  };
  const XmlListener listener{start, end};
  XmlStream(listener).feed(xml);
  return document;
}

/// Drops the runs that lie in the other files of a set. A file may have been renamed, so its UUID comes
/// first.
void keepOwnRuns(OmeDocument& document, const std::string& fileName) {
  std::set<std::string> uuids;
  std::set<std::pair<std::string, std::string>> files;
  for (const Pixels& pixels : document.images) {
    for (const TiffData& run : pixels.runs) {
      uuids.insert(run.uuid);
      files.emplace(run.uuid, run.fileName);
    }
  }
  if (files.size() < 2) return;
  const bool byUuid = !document.uuid.empty() && uuids.contains(document.uuid);
  const auto isElsewhere = [&](const TiffData& run) {
    return byUuid ? run.uuid != document.uuid && !run.uuid.empty()
                  : run.fileName != fileName && !run.fileName.empty();
  };
  for (Pixels& pixels : document.images) {
    pixels.hasRunsElsewhere = std::erase_if(pixels.runs, isElsewhere) > 0;
    if (pixels.hasRunsElsewhere && pixels.runs.empty()) pixels.runs = {{.count = 0}};
  }
}

std::map<PlaneIndex, Index> placePages(const Pixels& pixels, Index pageCount) {
  const PlaneIndex& sizes = pixels.sizes;
  std::map<PlaneIndex, Index> pageAt;
  for (const TiffData& run : pixels.runs) {
    if (!Box{{}, sizes}.contains(run.first)) continue;
    const Index first = Box{{}, sizes}.placeOf(run.first);
    const Index page = run.page.value_or(0);
    const Index count =
        std::min({run.count.value_or(run.page ? 1 : pageCount), pageCount - page, pixels.planes() - first});
    for (Index i = 0; i < count; ++i) pageAt[voxelAt(first + i, sizes)] = page + i;
  }
  return pageAt;
}

OmeImage stackPages(const Pixels& pixels, const std::map<PlaneIndex, Index>& pageAt) {
  std::array<std::map<Index, Index>, 3> ranks;
  for (const auto& [plane, page] : pageAt) {
    for (std::size_t i = 0; i < 3; ++i) ranks.at(i)[plane.at(i)] = 0;
  }
  Box held;
  for (std::size_t i = 0; i < 3; ++i) {
    for (auto& [index, rank] : ranks.at(i)) rank = held.shape.at(i)++;
  }
  requireHostMemory(checkedProduct(std::array{held.shape[0], held.shape[1], held.shape[2], Index{64}}));
  OmeImage image{pixels.name,
                 {.geometry = pixels.geometry},
                 std::vector(voxelCount(held.shape), OmeImage::absent),
                 pixels.hasRunsElsewhere};
  image.description.stackInOrder(pixels.order, held.shape);
  for (const auto& [channel, rank] : ranks.at(pixels.order.find('C'))) {
    image.description.channelNames.push_back(
        channel < std::ssize(pixels.channelNames) ? pixels.channelNames[channel] : "");
  }
  const auto firstAlong = [&](char letter) { return ranks.at(pixels.order.find(letter)).begin()->first; };
  image.description.firstPlane = {firstAlong('T'), firstAlong('C'), firstAlong('Z')};
  for (const auto& [plane, page] : pageAt)
    image.pages[held.placeOf({ranks[0][plane[0]], ranks[1][plane[1]], ranks[2][plane[2]]})] = page;
  return image;
}

}  // namespace

bool isOmeXml(std::string_view description) {
  return trimmed(description).starts_with('<') && description.find("OME") != std::string_view::npos;
}

std::vector<OmeImage> parseOme(std::string_view xml, const std::string& fileName, Index pageCount) {
  OmeDocument document = readDocument(xml);
  keepOwnRuns(document, fileName);
  std::vector<OmeImage> images;
  Index nextPage = 0;
  for (Pixels& pixels : document.images) {
    // Where no page is named, the images follow one another.
    const bool namesPages =
        std::ranges::any_of(pixels.runs, [](const TiffData& run) { return run.page || run.count; });
    if (!namesPages && pixels.runs.size() < 2) {
      pixels.runs = {
          {nextPage, pixels.planes(), pixels.runs.empty() ? PlaneIndex{} : pixels.runs.front().first}};
    }
    const std::map<PlaneIndex, Index> pageAt = placePages(pixels, pageCount);
    nextPage += std::ssize(pageAt);
    if (!pageAt.empty()) images.push_back(stackPages(pixels, pageAt));
  }
  return images;
}

}  // namespace warplens::io
