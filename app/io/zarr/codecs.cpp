#include "app/io/zarr/codecs.hpp"

#include <arrow/buffer.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>
#include <blosc.h>
#include <crc32c/crc32c.h>

#include <cstring>
#include <format>
#include <map>
#include <ranges>

#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io::zarr {
namespace {

constexpr Index checksumBytes = 4;

void requireWhole(bool isWhole) {
  if (!isWhole) throw Error("it is cut short or damaged");
}

Buffer<std::byte> withoutChecksum(const Buffer<std::byte>& bytes) {
  const Index size = bytes.size() - checksumBytes;
  requireWhole(size >= 0);
  const std::uint32_t sum = crc32c::Crc32c(bytes.as<std::uint8_t>().data(), size);
  if (std::memcmp(&sum, bytes.data() + size, checksumBytes) != 0)
    throw Error("its checksum is wrong, so it is cut short or damaged");
  return bytes.first(size);
}

/// This function and the next give the decompressed size, or -1 if they fail.
Index unpackBlosc(const Buffer<std::byte>& packed, const Buffer<std::byte>& to) {
  std::size_t bytes = 0;
  if (blosc_cbuffer_validate(packed.data(), packed.size(), &bytes) != 0) return -1;
  return blosc_decompress_ctx(packed.data(), to.data(), to.size(), 1);
}

Index unpackWithArrow(ByteCodec codec, const Buffer<std::uint8_t>& packed, const Buffer<std::uint8_t>& to) {
  const auto unpack = [&](arrow::Compression::type type, Index skipped) -> Index {
    if (packed.size() <= skipped) return -1;
    return orThrow(arrow::util::Codec::Create(type))
        ->Decompress(packed.size() - skipped, packed.data() + skipped, to.size(), to.data())
        .ValueOr(-1);
  };
  if (codec == ByteCodec::zstd) return unpack(arrow::Compression::ZSTD, 0);
  // The block follows its unpacked size.
  if (codec == ByteCodec::lz4) return unpack(arrow::Compression::LZ4, sizeof(std::uint32_t));
  const auto stream = unpacked(std::make_shared<arrow::io::BufferReader>(
                                   std::make_shared<arrow::Buffer>(packed.data(), packed.size())),
                               codec == ByteCodec::gzip ? Packing::gzip : Packing::bzip2);
  const Index bytes = stream->Read(to.size(), to.data()).ValueOr(-1);
  // The stream's checksum is tested only at its end.
  std::byte spare{};
  return stream->Read(1, &spare).ValueOr(-1) == 0 ? bytes : -1;
}

}  // namespace

void appendCodec(ByteCodecs& codecs, std::string_view name) {
  using enum ByteCodec;
  static const std::map<std::string_view, ByteCodec> known{{"blosc", blosc},  {"zstd", zstd}, {"gzip", gzip},
                                                           {"zlib", gzip},    {"lz4", lz4},   {"bz2", bzip2},
                                                           {"crc32c", crc32c}};
  const auto found = known.find(name.starts_with("numcodecs.") ? name.substr(name.find('.') + 1) : name);
  if (found == known.end()) {
    throw Error(std::format(
        R"(its codec "{}" is not supported; save it with blosc, zstd, gzip, zlib, lz4 or bz2 alone)", name));
  }
  codecs.push_back(found->second);
  if (std::ssize(codecs) - std::ranges::count(codecs, crc32c) > 1)
    throw Error("its chunks are compressed twice, which is not supported");
}

Buffer<std::byte> unpackChunk(const ByteCodecs& codecs, Buffer<std::byte> packed, Index bytes) {
  Index checksums = std::ranges::count(codecs, ByteCodec::crc32c);
  for (const ByteCodec codec : std::views::reverse(codecs)) {
    if (codec == ByteCodec::crc32c) {
      packed = withoutChecksum(packed);
      --checksums;
      continue;
    }
    const auto plain = hostBuffer<std::byte>(bytes + checksums * checksumBytes);
    const Index made = codec == ByteCodec::blosc
                           ? unpackBlosc(packed, plain)
                           : unpackWithArrow(codec, packed.as<std::uint8_t>(), plain.as<std::uint8_t>());
    requireWhole(made == plain.size());
    packed = plain;
  }
  requireWhole(packed.size() == bytes);
  return packed;
}

Buffer<std::byte> packChunk(const Buffer<std::byte>& chunk, Index width) {
  const auto packed = hostBuffer<std::byte>(chunk.size() + BLOSC_MAX_OVERHEAD);
  const int bytes = blosc_compress_ctx(bloscLevel, BLOSC_SHUFFLE, width, chunk.size(), chunk.data(),
                                       packed.data(), packed.size(), bloscCompressor, 0, 1);
  if (bytes <= 0) throw Error("a chunk could not be compressed");
  return packed.first(bytes);
}

}  // namespace warplens::io::zarr
