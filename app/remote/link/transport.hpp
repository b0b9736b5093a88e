#pragma once

#include <mutex>

#include "app/remote/link/stream.hpp"
#include "base/portable.hpp"

namespace warplens::remote {

struct Traffic {
  std::optional<double> roundTripMilliseconds;
  /// It is how fast large messages come in, and is infinite until one has.
  double bytesPerSecond = infinity;
  /// These two count bytes as they were on the wire.
  Index receivedBytes = 0;
  Index latestMessageBytes = 0;
};

/// It carries whole messages both ways. Any thread may send, and one may receive.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// Throws Error if the message is too large. If the other end has gone, `receive` tells of it.
  virtual void send(std::string_view message) = 0;
  /// Later messages may overtake this one.
  virtual void sendInBackground(std::uint64_t /*tag*/, std::string_view message) { send(message); }
  /// Sends it in order, but no faster than the other end reads, and waits for that.
  virtual void sendPaced(std::string_view message) { send(message); }
  /// Gives true if the message with that tag was still in the background, and now never arrives.
  virtual bool withdraw(std::uint64_t /*tag*/) { return false; }

  /// Waits, and gives nothing once the other end has closed. The bytes stay until the next call. Throws
  /// Broken, or Error for damaged bytes.
  virtual std::optional<std::string_view> receive() = 0;
  [[nodiscard]] virtual Traffic traffic() const { return {}; }
};

/// Between two processes of one computer, a message is simply a frame.
class LocalTransport : public Transport {
 public:
  LocalTransport(int input, int output) : stream_(input, output) {}

  void send(std::string_view message) override {
    const std::scoped_lock lock(writing_);
    std::ignore = stream_.writeFrame(message);
  }
  std::optional<std::string_view> receive() override { return stream_.readFrame(); }

 private:
  Stream stream_;
  std::mutex writing_;
};

}  // namespace warplens::remote
