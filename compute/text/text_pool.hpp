#pragma once

#include <span>
#include <string_view>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Stands for a missing text.
inline constexpr std::int32_t noCode = -1;

/// Gathers the distinct texts of a column from many threads, so that a reader need keep no text twice. Each
/// gets a ticket at once, and its code when all are known.
class TextPool {
 public:
  TextPool();
  TextPool(const TextPool&) = delete;
  TextPool& operator=(const TextPool&) = delete;
  ~TextPool();

  /// Writes a ticket for each text, or `noCode` for an empty one. It is quickest with some thousands at once.
  void add(std::span<const std::string_view> texts, std::int32_t* tickets);

  /// Makes an unnamed text column on the host, whose codes take the place of the tickets. It empties the
  /// pool.
  Column finish(const Executor& executor, const Buffer<std::int32_t>& tickets);

 private:
  class Shard;

  std::vector<Shard> shards_;
};

}  // namespace warplens
