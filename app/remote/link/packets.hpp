// What a Link puts into its frames.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/portable.hpp"

namespace warplens::remote {

enum class PacketKind : std::uint8_t {
  message,  ///< A whole message, compressed
  piece,    ///< A piece of one that travels in the background
  end,      ///< Those pieces are all of it
  dropped,  ///< Those pieces are to be forgotten
  receipt,  ///< A piece has arrived
  ping,     ///< It shows that its sender is still there
  pong      ///< It has the time of the ping that it answers
};

/// Gives the time by this machine's steady clock.
double clockSeconds();

struct Packet {
  PacketKind kind = PacketKind::message;
  std::string_view body;
  double time = clockSeconds();

  /// Throws Error if the frame is no packet.
  static Packet from(std::string_view frame);
  [[nodiscard]] std::string frame() const;
  [[nodiscard]] Index bytesOnWire() const;
};

/// Throws Error if the message is too large.
std::string compress(std::string_view message);

/// It makes messages of the packets that carry them.
class Unpacker {
 public:
  /// Gives the message that this packet completes, if any, until the next call. Throws Error if that is
  /// damaged or too large.
  std::optional<std::string_view> take(const Packet& packet);
  /// Gives the compressed size of that message.
  [[nodiscard]] std::size_t latestBytes() const { return latestBytes_; }

 private:
  std::string_view decompress(std::string_view compressed);

  std::string pieces_;
  std::string message_;
  std::size_t latestBytes_ = 0;
};

}  // namespace warplens::remote
