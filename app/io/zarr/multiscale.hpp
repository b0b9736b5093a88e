// OME's account of an image: its axes, and an array for each level of detail.
#pragma once

#include "app/io/volumes/scan.hpp"
#include "app/io/zarr/array_layout.hpp"
#include "base/error.hpp"

namespace warplens::io::zarr {

/// From an array's indices to lengths, for each dimension.
struct Placement {
  std::vector<double> scale;
  std::vector<double> translation;
};

struct Level {
  std::filesystem::path folder;
  Placement placement;
};

struct Multiscale {
  /// These two are for each dimension, the slowest first.
  std::vector<Axis> axes;
  std::vector<std::string> units;
  /// The finest is first.
  std::vector<Level> levels;
  std::vector<std::string> channelNames;

  /// Takes the first of an image's. Throws as ArrayLayout does.
  static Multiscale of(const ZarrNode& image);

  /// Throws Error if the array has other dimensions.
  [[nodiscard]] ArrayLayout openLevel(std::size_t level) const;
  [[nodiscard]] Geometry geometryOf(std::size_t level) const;
  /// It is 1 along z if there is no such axis.
  [[nodiscard]] Shape spatialShape(const Sizes& shape) const;
};

/// Gives nothing unless they are those of an image, such as "t", "c", "z", "y" and "x".
std::optional<std::vector<Axis>> axesNamed(const Json& names);

/// Gives "micrometer" for "um".
std::string omeUnitName(const std::string& unit);

/// Puts "its metadata is damaged" in place of the JSON library's errors.
template <class Work>
auto heedingMetadata(const Work& work) {
  try {
    return work();
  } catch (const Json::exception& error) {
    const std::string message = error.what();
    throw Error("its metadata is damaged: " + message.substr(message.find(']') + 2));
  }
}

}  // namespace warplens::io::zarr
