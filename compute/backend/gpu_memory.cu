#include <algorithm>
#include <atomic>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu_memory.hpp"

namespace warplens::cuda {
namespace {

constexpr Index noChoice = std::numeric_limits<Index>::max();

std::atomic<Index> chosenBudget = noChoice;
std::atomic<Index> bytesInUse = 0;
std::atomic<Index> bytesKeptByPool = 0;

cudaMemPool_t pool() {
  bindThread();
  cudaMemPool_t handle = nullptr;
  check(cudaDeviceGetDefaultMemPool(&handle, gpu().number));
  return handle;
}

Index freeOnCard() {
  bindThread();
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total));
  return static_cast<Index>(free);
}

Index limitFor(MemoryUse use) {
  return use == MemoryUse::data ? budget() / 4 * 3 : budget();
}

/// By default the pool shrinks at every synchronisation, and a drag would pay for growing it again.
void letPoolKeepBudget() {
  auto bytes = static_cast<std::uint64_t>(budget());
  if (bytesKeptByPool.exchange(budget()) != budget())
    check(cudaMemPoolSetAttribute(pool(), cudaMemPoolAttrReleaseThreshold, &bytes));
}

}  // namespace

void setBudget(std::optional<Index> bytes) {
  chosenBudget = bytes.value_or(noChoice);
}

Index budget() {
  static const Index most = freeOnCard() / 10 * 9;
  return std::min(most, chosenBudget.load());
}

bool hasRoomFor(Index bytes, MemoryUse use) {
  return bytes <= limitFor(use) - bytesInUse;
}

std::shared_ptr<void> tryAllocate(const Stream& stream, Index bytes, MemoryUse use) {
  bindThread();
  letPoolKeepBudget();
  void* memory = nullptr;
  const bool fits = (bytesInUse += bytes) <= limitFor(use);
  const cudaError_t status =
      fits ? cudaMallocAsync(&memory, std::max<Index>(bytes, 1), stream.get()) : cudaErrorMemoryAllocation;
  if (status != cudaSuccess) bytesInUse -= bytes;
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    return nullptr;
  }
  check(status);
  return {memory, [stream, bytes](void* unused) {
            bindThread();
            cudaFreeAsync(unused, stream.get());
            bytesInUse -= bytes;
          }};
}

bool isOnCard(const void* address) {
  bindThread();
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address));
  return attributes.type == cudaMemoryTypeDevice;
}

Index memoryInUse() {
  return bytesInUse;
}

Index takePeakMemory() {
  std::uint64_t bytes = 0;
  std::uint64_t reset = 0;
  check(cudaMemPoolGetAttribute(pool(), cudaMemPoolAttrUsedMemHigh, &bytes));
  check(cudaMemPoolSetAttribute(pool(), cudaMemPoolAttrUsedMemHigh, &reset));
  return static_cast<Index>(bytes);
}

void trimPool() {
  check(cudaMemPoolTrimTo(pool(), 0));
}

}  // namespace warplens::cuda
