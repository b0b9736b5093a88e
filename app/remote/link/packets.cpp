#include "app/remote/link/packets.hpp"

#include <zstd.h>

#include <cmath>
#include <memory>
#include <utility>

#include "app/model/wire/intact.hpp"
#include "app/remote/link/stream.hpp"

namespace warplens::remote {
namespace {

/// A packet has its kind, its time, its body and the end of a line.
constexpr std::size_t overheadBytes = 1 + sizeof(double) + 1;

}  // namespace

double clockSeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Slurm's srun passes output on a line at a time, so each packet ends a line.
std::string Packet::frame() const {
  std::string bytes;
  bytes.reserve(body.size() + overheadBytes);
  bytes.append(1, static_cast<char>(kind)).append(reinterpret_cast<const char*>(&time), sizeof(time));
  bytes.append(body).push_back('\n');
  return bytes;
}

Index Packet::bytesOnWire() const {
  return static_cast<Index>(sizeof(std::uint64_t) + overheadBytes + body.size());
}

Packet Packet::from(std::string_view frame) {
  model::requireIntact(frame.size() >= overheadBytes && frame.back() == '\n');
  const auto kind = static_cast<std::uint8_t>(frame.front());
  double time = 0;
  frame.copy(reinterpret_cast<char*>(&time), sizeof(time), 1);
  model::requireIntact(kind <= static_cast<std::uint8_t>(PacketKind::pong) && std::isfinite(time));
  return {static_cast<PacketKind>(kind), frame.substr(overheadBytes - 1, frame.size() - overheadBytes), time};
}

std::string compress(std::string_view message) {
  constexpr int fastLevel = 1;
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  const std::size_t bound = ZSTD_compressBound(message.size());
  requireWithinLimit(bound + overheadBytes);
  const auto room = std::make_unique_for_overwrite<char[]>(bound);
  const std::size_t size =
      ZSTD_compressCCtx(context.get(), room.get(), bound, message.data(), message.size(), fastLevel);
  if (ZSTD_isError(size) != 0) throw Error(ZSTD_getErrorName(size));
  return {room.get(), size};
}

std::string_view Unpacker::decompress(std::string_view compressed) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  // A block of four bytes gives at most 128 KiB, so a size beyond that is a lie.
  constexpr std::uint64_t mostGrowth = 32 << 10;
  const std::uint64_t size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  model::requireIntact(size <= compressed.size() * mostGrowth);
  requireWithinLimit(size);
  model::requireIntact(ZSTD_decompressDCtx(context.get(), roomIn(message_, size), size, compressed.data(),
                                           compressed.size()) == size);
  latestBytes_ = compressed.size();
  return {message_.data(), size};
}

std::optional<std::string_view> Unpacker::take(const Packet& packet) {
  if (packet.kind == PacketKind::message) return decompress(packet.body);
  if (packet.kind == PacketKind::end) return decompress(std::exchange(pieces_, {}));
  if (packet.kind == PacketKind::dropped) pieces_ = {};
  if (packet.kind == PacketKind::piece) {
    requireWithinLimit(pieces_.size() + packet.body.size());
    pieces_ += packet.body;
  }
  return std::nullopt;
}

}  // namespace warplens::remote
