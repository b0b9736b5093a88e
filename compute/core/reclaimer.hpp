#pragma once

#include <functional>

#include "compute/core/buffer.hpp"

namespace warplens {

/// While it lives, its owner is asked to give memory back before an allocation fails or leaves the GPU.
class Reclaimer {
 public:
  /// `release` frees something and gives true, or gives false if it has nothing left. Any thread may call it,
  /// and it must not allocate a Buffer.
  explicit Reclaimer(std::function<bool(Device lacking)> release);
  Reclaimer(const Reclaimer&) = delete;
  Reclaimer& operator=(const Reclaimer&) = delete;
  ~Reclaimer();

  /// False if none had anything to free.
  static bool releaseSome(Device lacking);

 private:
  std::function<bool(Device lacking)> release_;
};

}  // namespace warplens
