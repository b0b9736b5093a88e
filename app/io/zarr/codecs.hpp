// How the bytes of a chunk are packed.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compute/core/buffer.hpp"

namespace warplens::io::zarr {

enum class ByteCodec : std::uint8_t { blosc, zstd, gzip, lz4, bzip2, crc32c };

/// In the order of packing. At most one of them compresses.
using ByteCodecs = std::vector<ByteCodec>;

/// Takes the names of Zarr 2 and 3. Throws Error for a codec that cannot be read.
void appendCodec(ByteCodecs& codecs, std::string_view name);

/// Gives exactly `bytes` bytes, or throws Error.
Buffer<std::byte> unpackChunk(const ByteCodecs& codecs, Buffer<std::byte> packed, Index bytes);

/// What `packChunk` asks of Blosc, for the metadata to repeat.
inline constexpr const char* bloscCompressor = "zstd";
inline constexpr int bloscLevel = 1;

/// With Blosc, which first shuffles the bytes of numbers that are `width` wide.
Buffer<std::byte> packChunk(const Buffer<std::byte>& chunk, Index width);

}  // namespace warplens::io::zarr
