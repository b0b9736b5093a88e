#pragma once

#include <thread>

#include "compute/shards/shards.hpp"

namespace warplens::engine {

/// MPI runs for as long as this lives. Meanwhile the ranks greet each other every second. If one stays
/// silent, the others say so and exit, and the launcher ends the rest.
class MpiSession {
 public:
  MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;
  ~MpiSession();

  [[nodiscard]] const Shards& shards() const { return shards_; }

 private:
  Shards shards_;
  std::jthread watchdog_;
};

}  // namespace warplens::engine
