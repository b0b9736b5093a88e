// Which GPUs and which driver there are, and whether they will do.
#include <dlfcn.h>

#include <array>
#include <atomic>
#include <utility>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu.hpp"

namespace warplens::cuda {
namespace {

std::atomic<int> chosenNumber = 0;

__global__ void doNothing() {}

std::string dotted(int major, int minor) {
  return std::to_string(major) + '.' + std::to_string(minor);
}

/// Only NVML knows it. That library comes with the driver, so it cannot be linked to.
std::string driverVersion() {
  static void* const nvml = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
  if (nvml == nullptr) return {};
  auto* start = reinterpret_cast<int (*)()>(dlsym(nvml, "nvmlInit_v2"));
  auto* ask = reinterpret_cast<int (*)(char*, unsigned)>(dlsym(nvml, "nvmlSystemGetDriverVersion"));
  auto* end = reinterpret_cast<int (*)()>(dlsym(nvml, "nvmlShutdown"));
  if (start == nullptr || ask == nullptr || end == nullptr || start() != 0) return {};
  std::array<char, 80> version{};
  ask(version.data(), version.size());
  end();
  return version.data();
}

std::string whyNoDevice(cudaError_t status) {
  if (status == cudaErrorNoDevice) return "no NVIDIA GPU was found";
  if (status != cudaErrorInsufficientDriver) return cudaGetErrorString(status);
  static_assert(CUDART_VERSION / 1000 == 13, "Name the first driver for this CUDA below.");
  return installedDriver() ? "the NVIDIA driver is too old; version 580 or later is needed"
                           : "no NVIDIA driver was found";
}

bool hasAttribute(cudaDeviceAttr attribute, int number) {
  int value = 0;
  return cudaDeviceGetAttribute(&value, attribute, number) == cudaSuccess && value != 0;
}

Gpu describe(int number) {
  cudaDeviceProp properties{};
  if (const cudaError_t status = cudaGetDeviceProperties(&properties, number); status != cudaSuccess)
    return {.problem = cudaGetErrorString(status), .number = number};
  const bool tooOld = std::pair(properties.major, properties.minor) < std::pair(7, 5);
  return {.problem = tooOld ? "the GPU is too old; compute capability 7.5 or later is needed" : "",
          .number = number,
          .name = properties.name,
          .capability = dotted(properties.major, properties.minor),
          .memory = static_cast<Index>(properties.totalGlobalMem),
          .multiprocessors = properties.multiProcessorCount,
          .sharedBytes = static_cast<Index>(properties.sharedMemPerBlockOptin),
          .hasWatchdog = hasAttribute(cudaDevAttrKernelExecTimeout, number),
          .remapsRegisteredMemory = !hasAttribute(cudaDevAttrCanUseHostPointerForRegisteredMem, number)};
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
  Gpu found = describe(number);
  if (!found.usable()) return found;
  try {
    check(cudaSetDevice(number));
    // Only a launch shows whether this build has code for the card.
    doNothing<<<1, 1>>>();
    checkLaunch();
    check(cudaDeviceSynchronize());
  } catch (const std::runtime_error& error) {
    found.problem = error.what();
  }
  return found;
}

}  // namespace

std::optional<Driver> installedDriver() {
  int cuda = 0;
  if (cudaDriverGetVersion(&cuda) != cudaSuccess || cuda == 0) return std::nullopt;
  return Driver{.version = driverVersion(), .cuda = dotted(cuda / 1000, cuda % 1000 / 10)};
}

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

}  // namespace warplens::cuda
