#include "app/model/wire/frames.hpp"

#include <unistd.h>

#include <cerrno>
#include <format>

#include "base/error.hpp"
#include "base/format.hpp"

namespace warplens::model {
namespace {

bool writeAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

/// Gives how many bytes came before the stream ended.
std::size_t readUpTo(int descriptor, char* to, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = read(descriptor, to + done, size - done);
    if (count == 0 || (count < 0 && errno != EINTR)) break;
    if (count > 0) done += count;
  }
  return done;
}

void requireWhole(std::size_t received, std::size_t size) {
  if (received < size) throw Error("a message between the window and the engine was cut off");
}

}  // namespace

void requireWithinLimit(std::uint64_t size) {
  if (size <= mostFrameBytes) return;
  throw Error(std::format("a message between the window and the engine is larger than the limit of {}",
                          formatBytes(mostFrameBytes)));
}

bool writeFrame(int descriptor, std::string_view bytes) {
  const std::uint64_t size = bytes.size();
  requireWithinLimit(size);
  std::string head(reinterpret_cast<const char*>(&size), sizeof(size));
  // A small message goes in one piece, so that the reader wakes only once.
  const std::string_view start = bytes.substr(0, 4000);
  return writeAll(descriptor, head.append(start)) && writeAll(descriptor, bytes.substr(start.size()));
}

std::optional<std::string_view> readFrame(int descriptor, std::string& buffer) {
  std::uint64_t size = 0;
  const std::size_t received = readUpTo(descriptor, reinterpret_cast<char*>(&size), sizeof(size));
  if (received == 0) return std::nullopt;
  requireWhole(received, sizeof(size));
  requireWithinLimit(size);

  constexpr std::size_t mostKept = 32 << 20;
  if (buffer.size() > mostKept) std::string().swap(buffer);
  if (buffer.size() < size) buffer.resize(size);
  requireWhole(readUpTo(descriptor, buffer.data(), size), size);
  return std::string_view(buffer).substr(0, size);
}

}  // namespace warplens::model
