// The CUDA runtime, behind a header that needs no CUDA.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/portable.hpp"

struct CUstream_st;

namespace warplens::cuda {

struct Gpu {
  /// Why it cannot be used; empty if it can. The rest is filled in if the driver shows the card.
  std::string problem;
  int number = 0;
  std::string name;
  /// Its compute capability, such as "9.0".
  std::string capability;
  Index memory = 0;
  int multiprocessors = 0;
  /// The most that a block can ask for.
  Index sharedBytes = 0;
  /// It ends any kernel that runs for a few seconds, as a card that drives a display does.
  bool hasWatchdog = false;
  /// Its kernels see registered host memory at another address than the host does.
  bool remapsRegisteredMemory = false;

  [[nodiscard]] bool usable() const { return problem.empty(); }
};

struct Driver {
  /// Such as "580.95.05"; empty if the driver's management library is not installed.
  std::string version;
  /// The newest CUDA that it runs, such as "13.0".
  std::string cuda;
};

std::optional<Driver> installedDriver();

/// All that the driver shows, by their numbers. None has been tried.
std::vector<Gpu> installedGpus();

/// Which of those `gpu` is to be; the first by default. It has no effect once `gpu` has been called.
void chooseGpu(int number);

/// The chosen GPU, if it runs this build's kernels. The first call can take a second; later ones are free.
const Gpu& gpu();

/// CUDA keeps a current GPU for each thread. The functions here, and Executor, call this.
void bindThread();

using Stream = std::shared_ptr<CUstream_st>;

Stream createStream();

/// Queues a copy between any two places, host or device.
void copy(const Stream& stream, void* to, const void* from, Index bytes);
void fill(const Stream& stream, void* to, std::uint8_t byte, Index bytes);
void synchronize(const Stream& stream);

}  // namespace warplens::cuda
