// How much of the host's memory there is, and the ways to hold data that it has no room for.
#pragma once

#include <optional>

#include "compute/core/buffer.hpp"

namespace warplens {

/// The bytes that this process may have, used or not: those of the machine, or the limit of its container.
Index hostMemory();
/// For tests: makes the machine seem to have that little; no value lifts the limit.
void limitHostMemory(std::optional<Index> bytes);

/// For tests: by all Buffers but the mapped ones.
Index hostMemoryInUse();

/// Counts that many bytes as in use while the result lives. Throws OutOfMemory if there is no room for them.
std::shared_ptr<void> claimHostMemory(Index bytes);

/// Whether that much more input would leave too little to work in, and should stay on disk.
bool crowdsHostMemory(Index bytes);

/// Part of an open file, which the system pages in as it is read. It outlives the descriptor.
Buffer<std::byte> mapFile(int descriptor, Index offset, Index bytes);

/// For input of a size that its file has proved: memory, or if that would be crowded, a mapped scratch file.
Buffer<std::byte> roomForInput(Index bytes);

}  // namespace warplens
