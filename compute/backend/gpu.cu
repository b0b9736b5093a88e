#include <algorithm>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu.hpp"
#include "compute/core/format.hpp"

namespace warplens::cuda {
namespace {

__global__ void doNothing() {}

cudaMemPool_t pool() {
  cudaMemPool_t handle = nullptr;
  check(cudaDeviceGetDefaultMemPool(&handle, 0));
  return handle;
}

std::string whyNoDevice(cudaError_t status) {
  if (status == cudaErrorNoDevice) return "no NVIDIA GPU was found";
  if (status != cudaErrorInsufficientDriver) return cudaGetErrorString(status);
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no NVIDIA driver was found";
  return "the NVIDIA driver is too old for CUDA " + std::to_string(CUDART_VERSION / 1000);
}

Gpu probe() {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    return {.problem = whyNoDevice(status)};
  }
  try {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, 0));

    // Only a launch shows whether this build has code for the card.
    doNothing<<<1, 1>>>();
    checkLaunch();
    check(cudaDeviceSynchronize());

    // By default the pool shrinks at every synchronisation, and a drag would pay for growing it again.
    std::uint64_t keepAll = UINT64_MAX;
    check(cudaMemPoolSetAttribute(pool(), cudaMemPoolAttrReleaseThreshold, &keepAll));
    return {.name = properties.name,
            .memory = static_cast<Index>(properties.totalGlobalMem),
            .multiprocessors = properties.multiProcessorCount,
            .sharedBytes = static_cast<Index>(properties.sharedMemPerBlockOptin)};
  } catch (const Error& error) {
    return {.problem = error.what()};
  }
}

}  // namespace

const Gpu& gpu() {
  static const Gpu found = probe();
  return found;
}

Stream createStream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

std::shared_ptr<void> allocate(const Stream& stream, Index bytes) {
  void* memory = nullptr;
  const cudaError_t status = cudaMallocAsync(&memory, std::max<Index>(bytes, 1), stream.get());
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw Error("the GPU has no room for another " + formatBytes(bytes) +
                "; close other data, or use the CPU");
  }
  check(status);
  return {memory, [stream](void* unused) { cudaFreeAsync(unused, stream.get()); }};
}

void copy(const Stream& stream, void* to, const void* from, Index bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream.get()));
}

void fill(const Stream& stream, void* to, std::uint8_t byte, Index bytes) {
  check(cudaMemsetAsync(to, byte, bytes, stream.get()));
}

void synchronize(const Stream& stream) {
  check(cudaStreamSynchronize(stream.get()));
}

Index memoryInUse() {
  std::uint64_t bytes = 0;
  check(cudaMemPoolGetAttribute(pool(), cudaMemPoolAttrUsedMemCurrent, &bytes));
  return static_cast<Index>(bytes);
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
