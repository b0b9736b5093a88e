#pragma once

#include <span>
#include <string_view>

#include "compute/backend/cpu.hpp"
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

  /// Likewise adds `textAt(i)` for each i of [0, count), on all cores.
  template <class TextAt>
  void add(const Executor& executor, Index count, std::int32_t* tickets, const TextAt& textAt) {
    cpu::forChunks(executor, count, cpu::chunkSize, [&](Index begin, Index end) {
      std::vector<std::string_view> texts(end - begin);
      for (Index i = begin; i < end; ++i) texts[i - begin] = textAt(i);
      add(texts, tickets + begin);
    });
  }

  /// Makes an unnamed text column on the host, whose codes take the place of the tickets. It empties the
  /// pool.
  Column finish(const Executor& executor, const Buffer<std::int32_t>& tickets);

 private:
  class Shard;

  std::vector<Shard> shards_;
};

}  // namespace warplens
