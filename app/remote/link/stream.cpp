#include "app/remote/link/stream.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <format>

#include "base/format.hpp"

namespace warplens::remote {
namespace {

void requireWhole(std::size_t received, std::size_t size) {
  if (received < size) throw Broken("a message between the window and the engine was cut off");
}

bool isWorthRetrying() {
  return errno == EINTR || errno == EAGAIN;
}

}  // namespace

void requireWithinLimit(std::uint64_t size) {
  if (size <= mostFrameBytes) return;
  throw Error(std::format("a message between the window and the engine is larger than the limit of {}",
                          formatBytes(mostFrameBytes)));
}

char* roomIn(std::string& buffer, std::size_t size) {
  constexpr std::size_t mostKept = 32 << 20;
  if (buffer.size() > mostKept) std::string().swap(buffer);
  if (buffer.size() < size) buffer.resize(size);
  return buffer.data();
}

// Silence is counted in turns, so that a time in which this process was suspended is no part of it.
bool Stream::awaitReady(int descriptor, short event, std::optional<std::chrono::seconds> longest) const {
  constexpr std::chrono::milliseconds turn(50);
  const bool mayGiveUp = stop_.stop_possible() || longest;
  for (std::chrono::milliseconds waited{}; !stop_.stop_requested(); waited += turn) {
    if (longest && waited >= *longest)
      throw Broken(std::format("nothing came for {} seconds", longest->count()));
    pollfd watched{descriptor, event, 0};
    if (poll(&watched, 1, mayGiveUp ? static_cast<int>(turn.count()) : -1) > 0) return true;
  }
  return false;
}

bool Stream::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(output_, bytes.data(), bytes.size());
    if (written < 0 && !(isWorthRetrying() && awaitReady(output_, POLLOUT, {}))) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

bool Stream::writeFrame(std::string_view bytes) const {
  const std::uint64_t size = bytes.size();
  requireWithinLimit(size);
  std::string head(reinterpret_cast<const char*>(&size), sizeof(size));
  // A small message goes in one piece, so that the reader wakes only once.
  const std::string_view start = bytes.substr(0, 32'000);
  return write(head.append(start)) && write(bytes.substr(start.size()));
}

/// Gives how many bytes came before the stream ended.
std::size_t Stream::readUpTo(char* to, std::size_t size) const {
  std::size_t done = 0;
  for (bool mustPoll = stop_.stop_possible() || longestSilence_; done < size;) {
    if (mustPoll && !awaitReady(input_, POLLIN, longestSilence_)) break;
    const ssize_t count = read(input_, to + done, size - done);
    if (count == 0 || (count < 0 && !isWorthRetrying())) break;
    if (count > 0) done += count;
    mustPoll = mustPoll || count < 0;
  }
  return done;
}

std::optional<std::string> Stream::readLine(std::size_t longest) const {
  std::string line;
  for (char letter = 0; readUpTo(&letter, 1) == 1;) {
    if (letter == '\n') return line;
    if (line.size() < longest) line += letter;
  }
  return std::nullopt;
}

std::optional<std::string_view> Stream::readFrame() {
  std::uint64_t size = 0;
  const std::size_t received = readUpTo(reinterpret_cast<char*>(&size), sizeof(size));
  if (received == 0) return std::nullopt;
  requireWhole(received, sizeof(size));
  requireWithinLimit(size);
  requireWhole(readUpTo(roomIn(buffer_, size), size), size);
  return std::string_view(buffer_).substr(0, size);
}

}  // namespace warplens::remote
