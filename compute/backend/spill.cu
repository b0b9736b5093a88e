// Pinning costs more than a pass over the memory, so blocks that fall out of use are kept for the next pass.
#include <algorithm>
#include <atomic>
#include <deque>
#include <mutex>

#include "compute/backend/check.cuh"
#include "compute/backend/cpu.hpp"
#include "compute/backend/gpu_memory.hpp"
#include "compute/backend/quirks.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/core/reclaimer.hpp"

namespace warplens::cuda {
namespace {

constexpr Index pageBytes = 4096;

std::atomic<Index> bytesSpilled = 0;

/// Takes whole pages of its own, since a page cannot be pinned twice.
std::shared_ptr<void> registerPages(const Executor& executor, Index bytes) {
  const auto memory = hostBuffer<std::byte>(bytes + pageBytes);
  std::byte* const data = memory.data() + -reinterpret_cast<std::uintptr_t>(memory.data()) % pageBytes;
  // The driver would fault the pages in on one thread, and could not be stopped.
  cpu::forChunks(executor, bytes, Index{2} << 20, [&](Index begin, Index end) {
    for (Index at = begin; at < end; at += pageBytes) data[at] = {};
  });
  check(cudaHostRegister(data, bytes, cudaHostRegisterMapped));
  return {data, [memory](void* pages) { cudaHostUnregister(pages); }};
}

/// This is slower, but the driver's own memory has one address for the host and for kernels on every system.
std::shared_ptr<void> allocateThroughDriver(Index bytes) {
  const std::shared_ptr<void> claim = claimHostMemory(bytes);
  void* data = nullptr;
  check(cudaHostAlloc(&data, bytes, cudaHostAllocMapped));
  return {data, [claim](void* pages) { cudaFreeHost(pages); }};
}

class PinnedBlock {
 public:
  PinnedBlock(const Executor& executor, Index bytes)
      : memory_(quirks().remapsRegisteredMemory ? allocateThroughDriver(bytes)
                                                : registerPages(executor, bytes)),
        bytes_(bytes) {
    cudaEventCreateWithFlags(&lastUse_, cudaEventDisableTiming);
  }
  PinnedBlock(const PinnedBlock&) = delete;
  PinnedBlock& operator=(const PinnedBlock&) = delete;
  ~PinnedBlock() {
    bindThread();
    cudaEventSynchronize(lastUse_);
    cudaEventDestroy(lastUse_);
  }

  [[nodiscard]] void* data() const { return memory_.get(); }
  [[nodiscard]] Index bytes() const { return bytes_; }
  void markLastUse(const Stream& stream) { cudaEventRecord(lastUse_, stream.get()); }
  void awaitLastUse() { check(cudaEventSynchronize(lastUse_)); }

 private:
  std::shared_ptr<void> memory_;
  Index bytes_;
  cudaEvent_t lastUse_ = nullptr;
};

using Block = std::shared_ptr<PinnedBlock>;

class IdleBlocks {
 public:
  void add(Block block) {
    const std::scoped_lock lock(mutex_);
    bytes_ += block->bytes();
    blocks_.push_back(std::move(block));
  }

  /// One that wastes little, or null.
  Block take(Index bytes) {
    return takeFirst(
        [&](const Block& block) { return block->bytes() >= bytes && block->bytes() / 5 * 4 <= bytes; });
  }

  /// Frees the oldest, if there are more than that many bytes.
  bool dropOneAbove(Index bytes) {
    return takeFirst([&](const Block& /*any*/) { return bytes_ > bytes; }) != nullptr;
  }

 private:
  template <class Test>
  Block takeFirst(const Test& test) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(blocks_, test);
    if (found == blocks_.end()) return nullptr;
    Block block = std::move(*found);
    blocks_.erase(found);
    bytes_ -= block->bytes();
    return block;
  }

  std::mutex mutex_;
  std::deque<Block> blocks_;
  Index bytes_ = 0;
  Reclaimer reclaimer_{[this](Device lacking) { return lacking == Device::cpu && dropOneAbove(0); }};
};

IdleBlocks& idleBlocks() {
  static auto* const idle = new IdleBlocks;  // Never destroyed: the CUDA runtime may be gone by then.
  return *idle;
}

}  // namespace

std::shared_ptr<void> spill(const Executor& executor, const Stream& stream, Index bytes) {
  bindThread();
  requireHostMemory(bytes);
  bytes = (bytes / pageBytes + 1) * pageBytes;
  Block block = idleBlocks().take(bytes);
  if (block) {
    block->awaitLastUse();
  } else {
    while (idleBlocks().dropOneAbove(hostMemory() / 8)) executor.checkStop();
    block = std::make_shared<PinnedBlock>(executor, bytes);
  }
  bytesSpilled += bytes;
  return {block->data(), [block, stream, bytes](void* /*data*/) mutable {
            bindThread();
            block->markLastUse(stream);
            idleBlocks().add(std::move(block));
            bytesSpilled -= bytes;
          }};
}

Index memorySpilled() {
  return bytesSpilled;
}

void trimSpilled() {
  while (idleBlocks().dropOneAbove(0)) {
  }
}

}  // namespace warplens::cuda
