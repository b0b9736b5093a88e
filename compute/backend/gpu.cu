#include <atomic>
#include <utility>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu.hpp"

namespace warplens::cuda {
namespace {

std::atomic<int> chosenNumber = 0;

__global__ void doNothing() {}

std::string whyNoDevice(cudaError_t status) {
  if (status == cudaErrorNoDevice) return "no NVIDIA GPU was found";
  if (status != cudaErrorInsufficientDriver) return cudaGetErrorString(status);
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) return "no NVIDIA driver was found";
  return "the NVIDIA driver is too old for CUDA " + std::to_string(CUDART_VERSION / 1000);
}

Gpu describe(int number) {
  cudaDeviceProp properties{};
  if (const cudaError_t status = cudaGetDeviceProperties(&properties, number); status != cudaSuccess)
    return {.problem = cudaGetErrorString(status), .number = number};
  return {.number = number,
          .name = properties.name,
          .memory = static_cast<Index>(properties.totalGlobalMem),
          .multiprocessors = properties.multiProcessorCount,
          .sharedBytes = static_cast<Index>(properties.sharedMemPerBlockOptin)};
}

Gpu probe(int number) {
  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    return {.problem = whyNoDevice(status)};
  }
  if (number >= count) {
    return {.problem =
                "there is no GPU " + std::to_string(number) + "; the last is " + std::to_string(count - 1)};
  }
  try {
    check(cudaSetDevice(number));
    // Only a launch shows whether this build has code for the card.
    doNothing<<<1, 1>>>();
    checkLaunch();
    check(cudaDeviceSynchronize());
    return describe(number);
  } catch (const std::runtime_error& error) {
    return {.problem = error.what()};
  }
}

}  // namespace

std::vector<Gpu> installedGpus() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) return {};
  std::vector<Gpu> all;
  while (std::ssize(all) < count) all.push_back(describe(static_cast<int>(all.size())));
  return all;
}

void chooseGpu(int number) {
  chosenNumber = number;
}

const Gpu& gpu() {
  static const Gpu found = probe(chosenNumber);
  return found;
}

void bindThread() {
  thread_local bool bound = false;
  if (!std::exchange(bound, true)) cudaSetDevice(gpu().number);  // A failure shows in the call that follows.
}

Stream createStream() {
  bindThread();
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, [](cudaStream_t unused) {
            bindThread();
            cudaStreamDestroy(unused);
          }};
}

void copy(const Stream& stream, void* to, const void* from, Index bytes) {
  bindThread();
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream.get()));
}

void fill(const Stream& stream, void* to, std::uint8_t byte, Index bytes) {
  bindThread();
  check(cudaMemsetAsync(to, byte, bytes, stream.get()));
}

void synchronize(const Stream& stream) {
  bindThread();
  check(cudaStreamSynchronize(stream.get()));
}

}  // namespace warplens::cuda
