#pragma once

#include "base/error.hpp"
#include "compute/shards/shards.hpp"

namespace warplens {

/// Runs collective work that gathers its input on one rank. If that rank runs out of memory, all throw
/// `advice`, since more shards would not help.
inline void runGathered(const Shards& shards, const std::string& advice, const std::function<void()>& work) {
  try {
    shards.together(work);
  } catch (const OutOfMemory&) {
    if (shards.isAlone()) throw;
    throw OutOfMemory(advice);
  }
}

}  // namespace warplens
