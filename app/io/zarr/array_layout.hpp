// The description of a Zarr array, of version 2 or 3.
#pragma once

#include "app/io/basics/zarr_folder.hpp"
#include "app/io/zarr/codecs.hpp"
#include "base/kinds.hpp"

namespace warplens::io::zarr {

using Json = nlohmann::json;
/// A number for each dimension, the slowest first.
using Sizes = std::vector<Index>;

/// The table in a shard that says where its chunks are.
struct ShardIndex {
  ByteCodecs codecs;
  bool bigEndian = false;
  bool isAtStart = false;
};

struct ArrayLayout {
  std::filesystem::path folder;
  Sizes shape;
  Sizes chunkShape;
  /// What one file holds: a chunk, or a shard of whole chunks.
  Sizes fileShape;
  std::optional<ShardIndex> shardIndex;

  ScalarType type = ScalarType::uint8;
  /// See Scan.
  bool holdsHalves = false;
  bool bigEndian = false;
  /// The value in chunks that are not stored, in this machine's byte order.
  std::array<std::byte, 8> fill{};
  /// The dimensions as they lie in a chunk, the slowest first.
  Sizes order;
  ByteCodecs codecs;

  /// A file's name is its place in the grid, after a "c" in Zarr 3.
  bool hasPrefix = false;
  char separator = '.';

  /// Throws Error, or Json's exceptions for members that are absent or of another type.
  static ArrayLayout of(const ZarrNode& node);

  [[nodiscard]] std::string fileName(const Sizes& place) const;
};

/// Gives a spelling such as "<u2".
std::string typeCodeOf(ScalarType type);

}  // namespace warplens::io::zarr
