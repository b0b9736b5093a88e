#include <format>
#include <ranges>

#include "app/io/arrays/array.hpp"
#include "app/io/basics/errors.hpp"
#include "app/io/basics/names.hpp"
#include "app/io/zarr/multiscale.hpp"
#include "app/io/zarr/read_chunks.hpp"
#include "app/io/zarr/zarr.hpp"
#include "base/format.hpp"

namespace warplens::io {
namespace zarr {
namespace {

/// `axes` are those of the array's dimensions. The rest of `scan` is filled in here.
Volume takeArray(Reading& reading, const ArrayLayout& layout, const std::vector<Axis>& axes, Scan scan) {
  for (std::size_t i = axes.size(); i-- > 0;) scan.dimensions.push_back({axes[i], layout.shape[i]});
  if (std::ranges::count(axes, Axis::z) == 0) {
    scan.dimensions.push_back({Axis::z, 1});
    scan.lacksSliceSpacing = true;
  }
  scan.type = layout.type;
  scan.holdsHalves = layout.holdsHalves;
  return takeLattice(reading, scan, [&](Lattice lattice, std::byte* to) {
    const Shape steps{1, lattice.shape[0], lattice.shape[0] * lattice.shape[1]};
    std::vector<Selection> selections(axes.size());
    for (std::size_t i = axes.size(); i-- > 0;) {
      if (const auto axis = static_cast<std::size_t>(axes[i]); axes[i] <= Axis::z) {
        selections[i] = {lattice.first.at(axis), lattice.shape.at(axis), lattice.stride.at(axis),
                         steps.at(axis)};
      } else {
        Index& index = axes[i] == Axis::channel ? lattice.channel : lattice.frame;
        selections[i].first = std::exchange(index, index / layout.shape[i]) % layout.shape[i];
      }
    }
    readChunks(reading.executor, layout, selections, to);
  });
}

/// Assumes the axes of a NumPy array, except that channels come before z, as in the levels of an image.
std::vector<Axis> usualAxes(const Sizes& shape, const ReadOptions& options) {
  std::vector<Axis> axes;
  for (const Dimension& dimension : dimensionsOfArray(shape, {})) axes.insert(axes.begin(), dimension.axis);
  const bool hasChannels = shape.size() == 5 || (shape.size() == 4 && !options.frame);
  if (hasChannels && axes.back() != Axis::channel) axes[shape.size() - 4] = Axis::channel;
  return axes;
}

Volume readPlainArray(Reading& reading, const ZarrNode& node) {
  const ArrayLayout layout = ArrayLayout::of(node);
  if (layout.shape.size() < 2) throw Error("an array needs at least two dimensions to be a volume");
  const auto axes =
      axesNamed(node.array.value("dimension_names", node.attributes.value("_ARRAY_DIMENSIONS", Json())));
  const bool areNamed = axes && axes->size() == layout.shape.size();
  return takeArray(reading, layout, areNamed ? *axes : usualAxes(layout.shape, reading.options), {});
}

/// A level that was not copied along, or is damaged, does not keep the others from being read.
std::string describeLevel(const Multiscale& image, std::size_t level) {
  try {
    return formatShape(image.spatialShape(image.openLevel(level).shape));
  } catch (const Error&) {
    return "cannot be read";
  }
}

Volume readImage(Reading& reading, const ZarrNode& node) {
  const Multiscale image = Multiscale::of(node);
  std::vector<Part> levels;
  levels.reserve(image.levels.size());
  for (std::size_t i = 0; i < image.levels.size(); ++i)
    levels.push_back({std::to_string(i), describeLevel(image, i)});
  const std::size_t level = reading.choose("level", reading.options.level.value_or("0"), levels, "levels");

  Scan scan{.geometry = image.geometryOf(level), .channelNames = image.channelNames};
  // Labels that are made from it belong to this time alone.
  scan.geometry.sourceHeader =
      std::make_shared<const std::string>(Json{{"frame", reading.options.frame.value_or(0)}}.dump());
  try {
    return takeArray(reading, image.openLevel(level), image.axes, scan);
  } catch (const ParameterError& error) {
    if (error.parameter() != "stride" || level + 1 == levels.size()) throw;
    throw ParameterError("level", std::format("{}, or choose a coarser level", error.what()));
  }
}

/// Adds the images and arrays in a group, and in its groups down to `depth`.
void listMembers(const Executor& executor, const std::filesystem::path& group, int depth, Paths& members) {
  for (const auto& entry : std::filesystem::directory_iterator(group)) {
    const std::filesystem::path& folder = entry.path();
    executor.checkStop();
    if (folder.filename().native().starts_with('.') || !isZarrFolder(folder)) continue;
    const ZarrNode node = naming(folder.filename(), [&] { return ZarrNode::open(folder); });
    if (node.isArray() || node.isImage()) {
      members.push_back(folder);
    } else if (depth > 1) {
      listMembers(executor, folder, depth - 1, members);
    }
  }
}

ZarrNode chooseMember(Reading& reading, const ZarrNode& group) {
  constexpr int deepest = 4;
  Paths members;
  listMembers(reading.executor, group.folder, deepest, members);
  if (members.empty()) throw Error("this Zarr group holds no image or array");
  sortNaturally(members);
  std::vector<Part> parts;
  for (const std::filesystem::path& member : members)
    parts.push_back({member.lexically_relative(group.folder)});
  if (group.ome().contains("plate")) {
    throw Error(std::format("it is a plate of {}; open the folder of one, such as {}",
                            formatCount(std::ssize(parts), "image"), parts.front().name));
  }
  const ReadOptions& options = reading.options;
  return ZarrNode::open(
      members[group.holdsSeries() ? reading.choose("series", options.series, parts, "images")
                                  : reading.choose("dataset", options.dataset, parts, "images and arrays")]);
}

}  // namespace
}  // namespace zarr

Dataset readZarr(Reading& reading) {
  return zarr::heedingMetadata([&] {
    ZarrNode node = ZarrNode::open(reading.path);
    if (!node.isArray() && !node.isImage()) node = zarr::chooseMember(reading, node);
    return node.isArray() ? zarr::readPlainArray(reading, node) : zarr::readImage(reading, node);
  });
}

}  // namespace warplens::io
