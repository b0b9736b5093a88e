// Passes over spilled data. A kernel could read it where it lies, but a copy engine keeps the bus fuller.
#pragma once

#include <tuple>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"

namespace warplens {

/// Consecutive rows, on their way to the card.
class Chunk {
 public:
  Chunk(const Executor& executor, Index first, Index rows)
      : executor_(&executor), first_(first), rows_(rows) {}

  /// Its work is to be queued here, behind the copies.
  [[nodiscard]] const Executor& executor() const { return *executor_; }
  /// A multiple of 1024.
  [[nodiscard]] Index first() const { return first_; }
  [[nodiscard]] Index rows() const { return rows_; }

  /// These narrow a view of all rows to the chunk's, and fetch them if they are spilled.
  void bring(ArrayView& values);
  void bring(RowFilter& filter);
  /// Of columns that lie `stride` apart. The chunk's lie `rows()` apart.
  float* bringColumns(const float* data, Index stride, int columns);

 private:
  const void* fetch(const void* whole, Index offset, Index bytes);

  const Executor* executor_;
  Index first_;
  Index rows_;
  std::vector<Buffer<std::byte>> copies_;
};

using ChunkWork = std::function<void()>;

/// `prepare` brings a chunk's rows and gives the work on them, which is done once the next chunk's copies are
/// under way. Two chunks may be worked on at once. All is finished on return.
void streamRows(const Executor& executor, Index rows, Index bytesPerRow,
                const std::function<ChunkWork(Chunk&)>& prepare);

Index spilledBytesPerRow(const Executor& executor, const ArrayView& values);
Index spilledBytesPerRow(const Executor& executor, RowFilter filter);

/// Calls `run(executor, rows, rule)` once, or for each chunk if one of the rule's `rowInputs()` is spilled.
/// The rule must write nothing by row. `run` is alone, since the ranks may have different numbers of chunks.
template <class Rule, class Run>
void inChunksIfSpilled(const Executor& executor, Index rows, Rule rule, const Run& run) {
  const Index bytesPerRow = std::apply(
      [&](const auto&... inputs) { return (spilledBytesPerRow(executor, inputs) + ...); }, rule.rowInputs());
  if (bytesPerRow == 0) {
    run(executor.alone(), rows, rule);
    return;
  }
  streamRows(executor, rows, bytesPerRow, [&](Chunk& chunk) -> ChunkWork {
    Rule narrowed = rule;
    std::apply([&](auto&... inputs) { (chunk.bring(inputs), ...); }, narrowed.rowInputs());
    return [&run, &chunk, narrowed] { run(chunk.executor(), chunk.rows(), narrowed); };
  });
}

}  // namespace warplens
