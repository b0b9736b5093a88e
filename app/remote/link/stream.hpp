// Bytes between two processes. A frame is its length in eight bytes, and then itself.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "base/error.hpp"

namespace warplens::remote {

/// The largest answer, a copy for the 3D view, has about 100 MB.
inline constexpr std::uint64_t mostFrameBytes = std::uint64_t{1} << 30;

/// Throws Error for more than that.
void requireWithinLimit(std::uint64_t size);

/// The other end has gone silent, or has gone in the middle of a frame.
class Broken : public Error {
 public:
  using Error::Error;
};

/// One thread may read while another writes. It does not own its descriptors.
class Stream {
 public:
  /// Once a stop is requested, it is as if the other end had gone.
  Stream(int input, int output, std::stop_token stop = {})
      : input_(input), output_(output), stop_(std::move(stop)) {}

  /// From now on, a read throws Broken if no byte comes for that long.
  void limitSilence(std::chrono::seconds longest) { longestSilence_ = longest; }

  /// These give false if the other end has gone. The second throws Error for more than `mostFrameBytes`, and
  /// then writes nothing.
  [[nodiscard]] bool write(std::string_view bytes) const;
  [[nodiscard]] bool writeFrame(std::string_view bytes) const;

  /// These wait, and give nothing at the end of the stream. A line is cut to `longest` bytes.
  [[nodiscard]] std::optional<std::string> readLine(std::size_t longest) const;
  /// Throws Error for a frame that is too large. Its bytes stay until the next read, in a buffer that is
  /// reused so that a picture needs no new memory.
  std::optional<std::string_view> readFrame();

 private:
  [[nodiscard]] bool awaitReady(int descriptor, short event,
                                std::optional<std::chrono::seconds> longest) const;
  std::size_t readUpTo(char* to, std::size_t size) const;

  int input_;
  int output_;
  std::stop_token stop_;
  std::optional<std::chrono::seconds> longestSilence_;
  std::string buffer_;
};

/// Gives a buffer room for that many bytes, and lets go of what a rare large message has left.
char* roomIn(std::string& buffer, std::size_t size);

}  // namespace warplens::remote
