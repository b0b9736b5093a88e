#include "compute/backend/executor.hpp"

#include <cstring>

#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"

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
  Executor executor = *this;
  executor.stop_ = std::move(stop);
  executor.progress_ = std::move(progress);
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

std::shared_ptr<void> Executor::allocateBytes(Index bytes) const {
  return onGpu() ? cuda::allocate(stream_, bytes) : allocateHostBytes(bytes);
}

void Executor::fillBytes(void* to, std::uint8_t byte, Index bytes) const {
  if (onGpu()) {
    cuda::fill(stream_, to, byte, bytes);
    return;
  }
  cpu::forChunks(*this, bytes, bytesPerThread, [&](Index begin, Index end) {
    std::memset(static_cast<std::byte*>(to) + begin, byte, end - begin);
  });
}

void Executor::copyBytes(void* to, const void* from, Index bytes) const {
  if (onGpu()) {
    cuda::copy(stream_, to, from, bytes);
    finish();
    return;
  }
  cpu::forChunks(*this, bytes, bytesPerThread, [&](Index begin, Index end) {
    std::memcpy(static_cast<std::byte*>(to) + begin, static_cast<const std::byte*>(from) + begin,
                end - begin);
  });
}

}  // namespace warplens
