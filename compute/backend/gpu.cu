#include <utility>

#include "compute/backend/check.cuh"
#include "compute/backend/gpu.hpp"

namespace warplens::cuda {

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
