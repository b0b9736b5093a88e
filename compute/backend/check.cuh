#pragma once

#include <cuda_runtime.h>

#include <string>

#include "base/error.hpp"

namespace warplens::cuda {

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would report this error again.
  if (status == cudaErrorMemoryAllocation) throw OutOfMemory("the GPU is out of memory");
  throw DeviceLost(std::string("the GPU failed: ") + cudaGetErrorString(status));
}

inline void checkLaunch() {
  check(cudaGetLastError());
}

}  // namespace warplens::cuda
