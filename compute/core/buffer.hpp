#pragma once

#include <memory>
#include <span>

#include "base/portable.hpp"

namespace warplens {

enum class Device : std::uint8_t { cpu, cuda };

/// Memory on one device. Copies share it, and the last one frees it.
template <class T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(std::shared_ptr<void> memory, Index size, Device device)
      : memory_(std::move(memory)), size_(size), device_(device) {}

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] Index bytes() const { return size_ * Index{sizeof(T)}; }
  [[nodiscard]] Device device() const { return device_; }

  /// The same memory as elements of another type.
  template <class Other>
  [[nodiscard]] Buffer<Other> as() const {
    return {memory_, bytes() / Index{sizeof(Other)}, device_};
  }

  [[nodiscard]] Buffer first(Index count) const { return {memory_, count, device_}; }
  [[nodiscard]] Buffer part(Index begin, Index count) const {
    return {{memory_, data() + begin}, count, device_};
  }

 private:
  std::shared_ptr<void> memory_;
  Index size_ = 0;
  Device device_ = Device::cpu;
};

/// Uninitialised host memory, aligned for any vector load. Throws OutOfMemory.
std::shared_ptr<void> allocateHostBytes(Index bytes);

template <class T>
Buffer<T> hostBuffer(Index size) {
  return {allocateHostBytes(size * Index{sizeof(T)}), size, Device::cpu};
}

/// Throws OutOfMemory if this machine has less. Linux may grant more, and kill the process at the first
/// touch.
void requireHostMemory(Index bytes);

}  // namespace warplens
