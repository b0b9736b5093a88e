// What all formats of volumes share: a reader describes the file and fetches its planes, and the choice of
// channel, frame, range and stride is made here, as is the cut of this rank's slab.
#pragma once

#include <functional>

#include "app/io/payload.hpp"
#include "app/io/reading.hpp"

namespace warplens::io {

/// The first three are in the order of Shape.
enum class Axis : std::uint8_t { x, y, z, channel, frame };

struct Dimension {
  Axis axis;
  Index size;

  bool operator==(const Dimension&) const = default;
};

/// A volume as a file stores it.
struct Scan {
  /// The fastest first. Each of x, y and z is there once; the others any number of times.
  std::vector<Dimension> dimensions;
  ScalarType type = ScalarType::uint8;
  /// The type is uint16, and the bits are those of half floats.
  bool holdsHalves = false;
  Rescale rescale;
  Geometry geometry;
  /// The file gives only the size of a pixel, whose width is then taken for z.
  bool lacksSliceSpacing = false;
  /// It is set if what is read as z is not space to the file, but "times" or "channels".
  std::string_view takenAsSlices;
  /// They count only if there is one for each channel. Some may be empty.
  std::vector<std::string> channelNames;

  [[nodiscard]] Index sizeAlong(Axis axis) const;
  /// Throws Error if it is empty or impossibly large.
  [[nodiscard]] Index bytes() const;
  /// A plane is the dimensions up to the second of x, y and z.
  [[nodiscard]] std::size_t planeRank() const;
  [[nodiscard]] Index planeBytes() const;
};

/// The usual order, with the channels of a voxel side by side.
inline std::vector<Dimension> dimensionsOf(const Shape& shape, Index channels = 1, Index frames = 1) {
  using enum Axis;
  return {{channel, channels}, {x, shape[0]}, {y, shape[1]}, {z, shape[2]}, {frame, frames}};
}

/// The names of that many channels of a picture in colour, or none if they are too few or too many for that.
std::vector<std::string> colourNames(Index channels);

struct Planes {
  /// Gives `count` of them from number `first` on, in this machine's byte order.
  std::function<void(Index first, Index count, std::byte* to)> read;
  /// How many are best read in one call.
  Index batch = 1;
  /// If not, `read` is called by one thread, and from front to back.
  bool inParallel = true;
  /// Set if they lie bare in a file that is known to hold them all, and so may exceed the memory.
  const Payload* bare = nullptr;
};

/// The voxels to read: `shape` of them from `first` on, `stride` apart.
struct Lattice {
  Shape first{};
  Shape shape{};
  Shape stride{};
  Index channel = 0;
  Index frame = 0;
};

/// For a file that is not stored by planes. `fill` is to write the lattice's voxels, with x fastest.
Volume takeLattice(Reading& reading, const Scan& scan,
                   const std::function<void(const Lattice&, std::byte* to)>& fill);

Volume takeVoxels(Reading& reading, const Scan& scan, const Planes& planes);

/// For voxels that lie bare from where `input` stands.
Volume takeVoxels(Reading& reading, const Scan& scan, std::shared_ptr<arrow::io::InputStream> input,
                  bool bigEndian);

/// For voxels that a library has loaded whole.
Volume takeVoxels(Reading& reading, const Scan& scan, const void* voxels);

}  // namespace warplens::io
