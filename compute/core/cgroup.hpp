// The memory limit that a container or a batch job puts on this process.
#pragma once

#include <filesystem>
#include <limits>

#include "base/portable.hpp"

namespace warplens {

struct CgroupMemory {
  Index limit = std::numeric_limits<Index>::max();
  /// Cached files count as free, since the kernel drops them before it ends a process.
  Index available = std::numeric_limits<Index>::max();
};

/// Gives the tightest figures of this process's control group and of those above it, in version 1 or 2.
/// Tests give another `root`.
CgroupMemory cgroupMemory(const std::filesystem::path& root = "/");

}  // namespace warplens
