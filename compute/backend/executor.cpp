#include "compute/backend/executor.hpp"

#include <cstring>

#include "base/error.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/reclaimer.hpp"

namespace warplens {
namespace {

constexpr Index bytesPerThread = Index{4} << 20;

}  // namespace

Executor::Executor(Device device) {
  if (device == Device::cpu) return;
  if (!cuda::gpu().usable()) throw Error("the CUDA back end cannot run: " + cuda::gpu().problem);
  stream_ = cuda::createStream();
}

Executor Executor::watched(std::stop_token stop, ProgressSink progress) const {
  if (onGpu()) cuda::bindThread();
  Executor executor = *this;
  executor.stop_ = std::move(stop);
  executor.progress_ = std::move(progress);
  return executor;
}

Executor Executor::across(Shards shards) const {
  Executor executor = *this;
  executor.shards_ = std::move(shards);
  return executor;
}

Executor Executor::sibling() const {
  Executor executor = alone();
  if (onGpu()) executor.stream_ = cuda::createStream();
  return executor;
}

Executor Executor::inPiecesOf(Index bytes) const {
  Executor executor = *this;
  executor.forcedPieceBytes_ = bytes;
  return executor;
}

void Executor::checkStop() const {
  if (!stopRequested()) return;
  finish();  // Unwinding may free inputs that queued kernels still read.
  throw Cancelled{};
}

void Executor::report(std::string_view stage, Index done, Index total) const {
  if (progress_) progress_(stage, total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0);
  checkStop();
}

void Executor::finish() const {
  if (onGpu()) cuda::synchronize(stream_);
}

std::shared_ptr<void> Executor::allocateBytes(Index bytes, MemoryUse use) const {
  if (!onGpu()) return allocateHostBytes(bytes);
  if (bytes <= cuda::budget() / 256)
    use = MemoryUse::scratch;  // Such as edges and centres, which every row reads.
  std::shared_ptr<void> memory = cuda::tryAllocate(stream_, bytes, use);
  while (!memory && bytes <= cuda::budget() && Reclaimer::releaseSome(Device::cuda))
    memory = cuda::tryAllocate(stream_, bytes, use);
  return memory ? memory : cuda::spill(*this, stream_, bytes);
}

Buffer<std::byte> Executor::allocateShared(Index bytes) const {
  return {onGpu() ? cuda::spill(*this, stream_, bytes) : allocateHostBytes(bytes), bytes, device()};
}

bool Executor::isSpilled(const void* memory) const {
  return memory != nullptr && (forcedPieceBytes_ || (onGpu() && !isOnCard(memory)));
}

Index Executor::pieceBytes() const {
  // Two pieces, or one and the copy that sorting it takes, fit what data leaves of the budget.
  constexpr Index share = 10;
  if (forcedPieceBytes_) return *forcedPieceBytes_;
  return onGpu() ? cuda::budget() / share : std::numeric_limits<Index>::max();
}

/// Asks the driver only if there is a doubt. Ordinary host memory may get either answer.
bool Executor::isOnCard(const void* memory) const {
  return onGpu() && (cuda::memorySpilled() == 0 || cuda::isOnCard(memory));
}

void Executor::fillBytes(void* to, std::uint8_t byte, Index bytes) const {
  if (isOnCard(to)) {
    cuda::fill(stream_, to, byte, bytes);
    return;
  }
  cpu::forChunks(*this, bytes, bytesPerThread, [&](Index begin, Index end) {
    std::memset(static_cast<std::byte*>(to) + begin, byte, end - begin);
  });
}

void Executor::copyBytes(void* to, const void* from, Index bytes) const {
  queueCopy(to, from, bytes);
  finish();
}

void Executor::queueCopy(void* to, const void* from, Index bytes) const {
  if (bytes == 0) return;
  if (isOnCard(to) || isOnCard(from)) {
    cuda::copy(stream_, to, from, bytes);
    return;
  }
  finish();  // A kernel may still be writing what is spilled.
  cpu::forChunks(*this, bytes, bytesPerThread, [&](Index begin, Index end) {
    std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin,
                end - begin);
  });
}

}  // namespace warplens
