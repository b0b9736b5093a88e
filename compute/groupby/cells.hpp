// Two loops that fold rows into a table of cells on the device. A rule takes a batch and the cells.
#pragma once

#include <array>

#include "compute/backend/loops.hpp"
#include "compute/backend/streaming.hpp"
#include "compute/core/atomic.hpp"

namespace warplens::groupby {

/// Digits this narrow can be added in 32 bits, which seldom overflow, and 2^39 of them fit a cell.
inline constexpr int digitBits = 24;
/// That many digits hold 64 bits, wherever those start.
inline constexpr int digitsAtOnce = 4;
using Digits = Packet<int, digitsAtOnce>;

template <class Rule>
void addDigitsOnGpu(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& cells);

template <class Rule>
void keepLeastOnGpu(const Executor& executor, Index batches, const Rule& rule,
                    const Buffer<std::uint64_t>& cells);

struct OwnDigitCells {
  Index* cells;

  void add(int first, const Digits& digits) const {
    for (int i = 0; i < digitsAtOnce; ++i) cells[first + i] += digits[i];
  }
};

/// All threads share these cells. An atomic waits for its memory, so each is put off while that is fetched.
class CommonDigitCells {
 public:
  explicit CommonDigitCells(Index* cells) : cells_(cells) {}

  void add(int first, const Digits& digits) {
    __builtin_prefetch(cells_ + first, 1);
    Pending& oldest = pending_[next_++ % pending_.size()];
    for (int i = 0; i < digitsAtOnce; ++i) {
      if (oldest.digits[i] != 0) addTo(cells_[oldest.first + i], oldest.digits[i]);
    }
    oldest = {digits, first};
  }

  void flush() {
    for (std::size_t i = 0; i < pending_.size(); ++i) add(0, {});
  }

 private:
  struct Pending {
    Digits digits;
    int first;
  };

  Index* cells_;
  std::array<Pending, 16> pending_{};
  std::size_t next_ = 0;
};

template <class Rule>
void addDigitsOnCpu(const Executor& executor, Index batches, const Rule& rule, const Buffer<Index>& cells) {
  constexpr Index step = cpu::chunkSize / batchSize;
  if (cells.size() * cpu::threadCount() > std::max(batches, cpu::chunkSize)) {
    cpu::forChunks(executor, batches, step, [&](Index begin, Index end) {
      CommonDigitCells common(cells.data());
      cpu::runChunk(rule, begin, end, common);
      common.flush();
    });
    return;
  }
  const auto work = [&](Index begin, Index end, cpu::Sums sums) {
    const OwnDigitCells own{sums.slots};
    cpu::runChunk(rule, begin, end, own);
  };
  const std::vector<Index> sums = cpu::tallyChunks(executor, batches, cells.size(), work, step);
  for (Index cell = 0; cell < cells.size(); ++cell) cells.data()[cell] += sums[cell];
}

/// The rule calls `cells.add(first, digits)`, which adds to consecutive cells. It has `rowInputs`, and may be
/// called more than once for a batch, though its digits are added once.
template <class Rule>
void addDigits(const Executor& executor, Index rows, const Rule& rule, const Buffer<Index>& cells) {
  executor.checkStop();
  if (rows == 0) return;
  inChunksIfSpilled(executor, rows, rule, [&](const Executor& lane, Index chunkRows, const Rule& narrowed) {
    (lane.onGpu() ? addDigitsOnGpu<Rule> : addDigitsOnCpu<Rule>)(lane, batchesOf(chunkRows), narrowed, cells);
  });
}

struct LeastCells {
  std::uint64_t* cells;

  WARPLENS_HD void lower(int cell, std::uint64_t word) const { lowerTo(cells[cell], word); }
};

/// Gives the least word of each cell, or all ones. The rule calls `cells.lower(cell, word)`.
template <class Rule>
Buffer<std::uint64_t> keepLeast(const Executor& executor, Index rows, Index cells, const Rule& rule) {
  executor.checkStop();
  auto least = executor.filled<std::uint64_t>(cells, 0xFF);
  if (rows > 0 && executor.onGpu()) {
    keepLeastOnGpu(executor, batchesOf(rows), rule, least);
  } else {
    const LeastCells common{least.data()};
    cpu::forChunks(executor, batchesOf(rows), cpu::chunkSize / batchSize,
                   [&](Index begin, Index end) { cpu::runChunk(rule, begin, end, common); });
  }
  return least;
}

}  // namespace warplens::groupby
