// Messages on a stream of bytes: each is its length in eight bytes, and then itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace warplens::model {

/// The largest answer, a copy for the 3D view, has about 100 MB.
inline constexpr std::uint64_t mostFrameBytes = std::uint64_t{1} << 30;

/// Throws Error for more than that.
void requireWithinLimit(std::uint64_t size);

/// Gives false if the other end has gone. Throws Error for more than `mostFrameBytes`, and then writes
/// nothing.
[[nodiscard]] bool writeFrame(int descriptor, std::string_view bytes);

/// Waits for the next frame, and gives nothing at the end of the stream. Throws Error for one that is cut off
/// or too large. The bytes lie in `buffer`, which is reused so that a picture needs no new memory at each
/// frame.
std::optional<std::string_view> readFrame(int descriptor, std::string& buffer);

}  // namespace warplens::model
