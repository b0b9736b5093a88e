#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace warplens {

/// A communicator joins one thread in each of several processes, the ranks.
class Communicator {
 public:
  Communicator() = default;
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  virtual ~Communicator() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;

  /// Sends `outgoing[r]` to each other rank r, and fills `incoming[r]` from it. Both ends know each size, and
  /// nothing travels for an empty one. The memory is the host's.
  virtual void exchange(std::span<const std::span<const std::byte>> outgoing,
                        std::span<const std::span<std::byte>> incoming) = 0;

  /// Gives one of the same ranks for another thread. Every rank must call this.
  [[nodiscard]] virtual std::unique_ptr<Communicator> duplicate() = 0;
};

}  // namespace warplens
