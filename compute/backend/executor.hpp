#pragma once

#include <functional>
#include <stop_token>
#include <string_view>
#include <vector>

#include "compute/backend/gpu_memory.hpp"
#include "compute/core/array.hpp"
#include "compute/shards/shards.hpp"

namespace warplens {

/// Hears what is being done, and how much of it, from 0 to 1. May be called from any thread.
using ProgressSink = std::function<void(std::string_view stage, double fraction)>;

/// Where work runs and who watches it: a device, a stream, the shards, a stop token and a progress sink.
///
/// Every compute function takes one, and expects its inputs on that device. On the GPU, work is queued on
/// the stream, so call `finish` before a result goes to a thread with another executor.
class Executor {
 public:
  /// On the GPU this creates a stream, which copies of the executor share. Throws Error if there is no GPU.
  explicit Executor(Device device);

  [[nodiscard]] Executor watched(std::stop_token stop, ProgressSink progress = {}) const;
  /// For data of which each of those ranks holds a part. Every compute function is then collective.
  [[nodiscard]] Executor across(Shards shards) const;
  /// For data that this rank has whole.
  [[nodiscard]] Executor alone() const { return across({}); }
  /// With a stream of its own, whose work overlaps with this one's. It is alone.
  [[nodiscard]] Executor sibling() const;
  /// Treats all memory as spilled, on either device, so that the work in pieces can be checked on small data.
  [[nodiscard]] Executor inPiecesOf(Index bytes) const;

  [[nodiscard]] Device device() const { return stream_ ? Device::cuda : Device::cpu; }
  [[nodiscard]] bool onGpu() const { return device() == Device::cuda; }
  [[nodiscard]] CUstream_st* stream() const { return stream_.get(); }

  [[nodiscard]] const Shards& shards() const { return shards_; }
  [[nodiscard]] bool stopRequested() const { return stop_.stop_requested(); }

  /// Throws Cancelled if a stop was requested.
  void checkStop() const;

  /// Tells the sink, then does `checkStop`.
  void report(std::string_view stage, Index done, Index total) const;

  /// Waits for everything queued.
  void finish() const;

  /// Uninitialised memory on this device, or spilled; see gpu_memory.hpp. Throws OutOfMemory.
  template <class T>
  [[nodiscard]] Buffer<T> allocate(Index size, MemoryUse use = MemoryUse::data) const {
    return {allocateBytes(size * Index{sizeof(T)}, use), size, device()};
  }

  /// Memory that both this device and the host can read.
  [[nodiscard]] Buffer<std::byte> allocateShared(Index bytes) const;

  /// Whether memory from `allocate` is best worked on in pieces of `pieceBytes`. False for null.
  [[nodiscard]] bool isSpilled(const void* memory) const;
  [[nodiscard]] Index pieceBytes() const;

  /// Memory on this device with every byte set to `byte`.
  template <class T>
  [[nodiscard]] Buffer<T> filled(Index size, std::uint8_t byte = 0) const {
    // Counters start so, and atomics are slow on spilled memory.
    const bool isSmall = onGpu() && size * Index{sizeof(T)} <= pieceBytes();
    Buffer<T> buffer = allocate<T>(size, isSmall ? MemoryUse::scratch : MemoryUse::data);
    fillBytes(buffer.data(), byte, buffer.bytes());
    return buffer;
  }

  /// A new array, which `fill` is to write through an ArrayWriter.
  template <class Fill>
  [[nodiscard]] Array makeArray(ScalarType type, Index size, Rescale rescale, const Fill& fill) const {
    const auto bytes = allocate<std::byte>(size * sizeOf(type));
    fill(ArrayWriter{bytes.data(), type});
    return {type, bytes, {}, rescale};
  }

  template <class T>
  [[nodiscard]] Buffer<T> upload(const std::vector<T>& values) const {
    Buffer<T> buffer = allocate<T>(std::ssize(values));
    copy(buffer.data(), values.data(), buffer.size());
    return buffer;
  }

  template <class T>
  [[nodiscard]] std::vector<T> download(const T* values, Index size) const {
    std::vector<T> host(size);
    copy(host.data(), values, size);
    return host;
  }

  template <class T>
  [[nodiscard]] std::vector<T> download(const Buffer<T>& buffer) const {
    return download(buffer.data(), buffer.size());
  }

  /// Copies between the host and this device, or within either, and waits for it.
  template <class T>
  void copy(T* to, const T* from, Index size) const {
    copyBytes(to, from, size * Index{sizeof(T)});
  }

  /// The same without waiting. Both places must be from `allocate`.
  void queueCopy(void* to, const void* from, Index bytes) const;

 private:
  [[nodiscard]] std::shared_ptr<void> allocateBytes(Index bytes, MemoryUse use) const;
  [[nodiscard]] bool isOnCard(const void* memory) const;
  void fillBytes(void* to, std::uint8_t byte, Index bytes) const;
  void copyBytes(void* to, const void* from, Index bytes) const;

  cuda::Stream stream_;
  Shards shards_;
  std::stop_token stop_;
  ProgressSink progress_;
  std::optional<Index> forcedPieceBytes_;
};

}  // namespace warplens
