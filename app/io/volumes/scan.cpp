#include "app/io/volumes/scan.hpp"

#include <cstring>
#include <format>
#include <ranges>

#include "app/io/stream.hpp"
#include "app/io/volumes/geometry.hpp"
#include "app/io/volumes/lattice.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {
namespace {

/// A header may claim any number, and each name takes memory.
constexpr Index mostNamedChannels = 65'536;

Index chooseIndex(Reading& reading, const std::string& option, const std::optional<Index>& wanted,
                  Index count) {
  const std::string what = std::format("it has {}", formatCount(count, option));
  if (count > 1) reading.heed({option.c_str()});
  if (count > 1 && !wanted) {
    const char* hint = option == "channel" && (count == 3 || count == 4) ? ", as colour does" : "";
    reading.ask(option, std::format("{}{}; choose one, from 0 to {}", what, hint, count - 1), "0");
  }
  if (wanted >= count) throw ParameterError(option, std::format("{}, so the last is {}", what, count - 1));
  return wanted.value_or(0);
}

std::vector<std::string> nameChannels(const Scan& scan) {
  const Index count = scan.sizeAlong(Axis::channel);
  if (count == 1 || count > mostNamedChannels) return {};
  std::vector<std::string> names = scan.channelNames;
  if (std::ssize(names) != count) names.assign(count, "");
  std::set<std::string> taken;
  for (Index i = 0; std::string& name : names) {
    if (name.empty()) name = std::format("Channel {}", i);
    while (!taken.insert(name).second) name += std::format(" ({})", i);
    ++i;
  }
  return names;
}

Lattice chooseLattice(Reading& reading, const Scan& scan) {
  const ReadOptions& options = reading.options;
  Lattice lattice;
  for (int axis = 0; axis < 3; ++axis) {
    const Index size = scan.sizeAlong(static_cast<Axis>(axis));
    const std::string option = std::format("read-{}", axisLetter(axis));
    reading.found.options[option] = std::format("0,{}", size - 1);
    const auto [first, last] = options.ranges.at(axis).value_or(std::array<Index, 2>{0, size - 1});
    lattice.first.at(axis) = first;
    lattice.stride.at(axis) = std::min(options.stride.at(axis), size);
    lattice.shape.at(axis) = last < size && first <= last ? (last - first) / lattice.stride.at(axis) + 1 : 0;
  }
  reading.found.options["stride"] = "1,1,1";
  lattice.channel = chooseIndex(reading, "channel", options.channel, scan.sizeAlong(Axis::channel));
  lattice.frame = chooseIndex(reading, "frame", options.frame, scan.sizeAlong(Axis::frame));
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.shape.at(axis) > 0) continue;
    throw ParameterError(std::format("read-{}", axisLetter(axis)),
                         std::format("the range must run upward, within 0 to {}",
                                     scan.sizeAlong(static_cast<Axis>(axis)) - 1));
  }
  return lattice;
}

/// Fills in what the file leaves open about z, and says so.
Geometry assumeSlices(Reading& reading, const Scan& scan) {
  Geometry geometry = scan.geometry;
  if (scan.lacksSliceSpacing) geometry.spacing[2] = geometry.spacing[0];
  const Index slices = scan.sizeAlong(Axis::z);
  if (slices == 1) return geometry;
  if (!scan.takenAsSlices.empty()) {
    reading.notes.push_back(
        {std::format("its {} {} were taken as slices along z", formatCount(slices), scan.takenAsSlices)});
  }
  if (scan.lacksSliceSpacing && geometry.hasSize() && !reading.options.spacing) {
    reading.notes.push_back(
        {"the slices do not say how far apart they are, so the width of a pixel was taken", "spacing"});
  }
  return geometry;
}

Geometry placeLattice(Reading& reading, Geometry geometry, const Lattice& lattice) {
  if (!std::isnormal(geometry.determinant()) || !std::isfinite(lengthOf(geometry.origin))) {
    geometry = {geometry.spacing, geometry.unit};
    reading.notes.push_back({"its position or orientation is impossible, and was left out"});
  }
  reading.found.options["spacing"] =
      std::format("{},{},{}", geometry.spacing[0], geometry.spacing[1], geometry.spacing[2]);
  reading.found.options["unit"] = geometry.lengthUnit();
  geometry.spacing = reading.options.spacing.value_or(geometry.spacing);
  geometry.unit = reading.options.unit.value_or(geometry.unit);
  geometry.origin = geometry.affine()(toVector(lattice.first));
  for (int axis = 0; axis < 3; ++axis)
    geometry.spacing.at(axis) *= static_cast<double>(lattice.stride.at(axis));
  return geometry;
}

Volume takeChosen(Reading& reading, const Scan& scan,
                  const std::function<Buffer<std::byte>(const Lattice&)>& fetch) {
  Lattice lattice = chooseLattice(reading, scan);
  reading.found.shape = lattice.shape;
  reading.channels = nameChannels(scan);
  const Geometry geometry = placeLattice(reading, assumeSlices(reading, scan), lattice);
  if (reading.isPreview) lattice.first[2] += std::exchange(lattice.shape[2], 1) / 2 * lattice.stride[2];

  const Slab slab = reading.executor.shards().slabOf(lattice.shape);
  Lattice own = lattice;
  own.first[2] += slab.slices.begin * lattice.stride[2];
  own.shape = slab.shape;
  const Array values(scan.type, slab.slices.empty() ? hostBuffer<std::byte>(0) : fetch(own), {},
                     scan.rescale);
  return {lattice.shape, scan.holdsHalves ? widenHalves(values) : values, geometry};
}

}  // namespace

std::vector<std::string> colourNames(Index channels) {
  std::vector<std::string> names{"Red", "Green", "Blue", "Alpha"};
  names.resize(channels == 3 || channels == 4 ? channels : 0);
  return names;
}

Index Scan::sizeAlong(Axis axis) const {
  Index size = 1;
  for (const Dimension& dimension : dimensions) size *= dimension.axis == axis ? dimension.size : 1;
  return size;
}

Index Scan::bytes() const {
  std::vector factors{sizeOf(type)};
  for (const Dimension& dimension : dimensions) factors.push_back(dimension.size);
  const Index product = checkedProduct(factors);
  if (product == 0) throw Error("the volume is empty");
  return product;
}

std::size_t Scan::planeRank() const {
  const auto first = std::ranges::find_if(dimensions, isSpatial);
  return std::find_if(first + 1, dimensions.end(), isSpatial) - dimensions.begin() + 1;
}

Index Scan::planeBytes() const {
  Index planeBytes = bytes();
  for (const Dimension& dimension : dimensions | std::views::drop(planeRank())) planeBytes /= dimension.size;
  return planeBytes;
}

Volume takeVoxels(Reading& reading, const Scan& scan, const Planes& planes) {
  requireHostMemory(scan.planeBytes());
  return takeChosen(reading, scan, [&](const Lattice& lattice) {
    return fetchLattice(reading.executor, scan, planes, lattice);
  });
}

Volume takeLattice(Reading& reading, const Scan& scan,
                   const std::function<void(const Lattice&, std::byte* to)>& fill) {
  std::ignore = scan.bytes();
  return takeChosen(reading, scan, [&](const Lattice& lattice) {
    const auto voxels = allocateVoxels(voxelCount(lattice.shape) * sizeOf(scan.type), false);
    fill(lattice, voxels.data());
    return voxels;
  });
}

Volume takeVoxels(Reading& reading, const Scan& scan, std::shared_ptr<arrow::io::InputStream> input,
                  bool bigEndian) {
  const Payload payload(reading.executor, std::move(input), scan.bytes(), scan.type, bigEndian);
  const Index planeBytes = scan.planeBytes();
  const auto read = [&](Index first, Index count, std::byte* to) {
    payload.read(first * planeBytes, count * planeBytes, to);
  };
  return takeVoxels(
      reading, scan,
      {read, bytesPerThread() / planeBytes, payload.isSeekable(), payload.isSeekable() ? &payload : nullptr});
}

Volume takeVoxels(Reading& reading, const Scan& scan, const void* voxels) {
  const Index planeBytes = scan.planeBytes();
  const auto read = [&](Index first, Index count, std::byte* to) {
    std::memcpy(to, static_cast<const std::byte*>(voxels) + first * planeBytes, count * planeBytes);
  };
  return takeVoxels(reading, scan, {read, bytesPerThread() / planeBytes});
}

}  // namespace warplens::io
