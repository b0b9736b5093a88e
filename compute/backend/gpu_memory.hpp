// The GPU's memory, within a budget. What the budget has no room for is spilled: it lies in pinned host
// memory, where kernels reach it by the same kind of pointer. So no answer depends on the budget.
#pragma once

#include <optional>

#include "compute/backend/gpu.hpp"

namespace warplens {

class Executor;

enum class MemoryUse : std::uint8_t {
  data,     ///< May fill three quarters of the budget
  scratch,  ///< Short-lived or hit at random, and may fill the rest
};

namespace cuda {

/// With no value, nine tenths of what is free on the card when it is first used. It holds for new memory.
void setBudget(std::optional<Index> bytes);
Index budget();

/// From the pool, and freed in the order of `stream`. Null if the budget or the card has no room.
std::shared_ptr<void> tryAllocate(const Stream& stream, Index bytes, MemoryUse use);
bool hasRoomFor(Index bytes, MemoryUse use);

/// Pinned host memory, freed in the order of the executor's stream. Throws OutOfMemory.
std::shared_ptr<void> spill(const Executor& executor, const Stream& stream, Index bytes);

/// Of any address, also one of ordinary host memory.
bool isOnCard(const void* address);

Index memoryInUse();
Index memorySpilled();
/// For benchmarks: the most that was in use on the card since the call before, by the driver's count.
Index takePeakMemory();

/// These give what is held in reserve, on the card and on the host, back to other programs.
void trimPool();
void trimSpilled();

}  // namespace cuda
}  // namespace warplens
