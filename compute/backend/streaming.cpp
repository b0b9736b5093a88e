#include "compute/backend/streaming.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace warplens {
namespace {

/// One of the two streams that take chunks in turn.
struct Lane {
  Executor executor;
  std::optional<Chunk> chunk;
  ChunkWork work;
};

}  // namespace

const void* Chunk::fetch(const void* whole, Index offset, Index bytes) {
  if (whole == nullptr) return nullptr;
  const std::byte* const part = static_cast<const std::byte*>(whole) + offset;
  if (!executor_->isSpilled(whole)) return part;
  std::byte* const copy =
      copies_.emplace_back(executor_->allocate<std::byte>(bytes, MemoryUse::scratch)).data();
  executor_->queueCopy(copy, part, bytes);
  return copy;
}

void Chunk::bring(ArrayView& values) {
  const Index width = sizeOf(values.type);
  values.data = fetch(values.data, first_ * width, rows_ * width);
  values.validBits =
      static_cast<const std::uint8_t*>(fetch(values.validBits, first_ / 8, divideUp(rows_, 8)));
  values.size = rows_;
}

void Chunk::bring(RowFilter& filter) {
  filter.flags = static_cast<const std::uint8_t*>(fetch(filter.flags, first_, rows_));
}

float* Chunk::bringColumns(const float* data, Index stride, int columns) {
  const auto copy = executor_->allocate<float>(rows_ * columns, MemoryUse::scratch);
  copies_.push_back(copy.as<std::byte>());
  for (Index column = 0; column < columns; ++column) {
    executor_->queueCopy(copy.data() + column * rows_, data + column * stride + first_,
                         rows_ * Index{sizeof(float)});
  }
  return copy.data();
}

void streamRows(const Executor& executor, Index rows, Index bytesPerRow,
                const std::function<ChunkWork(Chunk&)>& prepare) {
  constexpr Index enoughToFillTheBus = Index{64} << 20;
  constexpr Index alignment = 1024;
  const Index step =
      std::max<Index>(1, std::min(executor.pieceBytes(), enoughToFillTheBus) / bytesPerRow / alignment) *
      alignment;
  const Index chunks = divideUp(rows, step);

  executor.finish();
  std::array<Lane, 2> lanes{Lane{executor.sibling()}, Lane{executor.sibling()}};
  const auto finishBoth = [&] {
    for (const Lane& lane : lanes) lane.executor.finish();
  };
  try {
    for (Index number = 0; number <= chunks; ++number) {
      if (number < chunks) {
        Lane& lane = lanes.at(number % 2);
        lane.executor.finish();  // Or the queue would run ahead of a request to stop.
        executor.checkStop();
        lane.work =
            prepare(lane.chunk.emplace(lane.executor, number * step, std::min(step, rows - number * step)));
      }
      if (number > 0) lanes.at((number - 1) % 2).work();
    }
  } catch (...) {
    finishBoth();  // Unwinding may free what their kernels use.
    throw;
  }
  finishBoth();
}

Index spilledBytesPerRow(const Executor& executor, const ArrayView& values) {
  return (executor.isSpilled(values.data) ? sizeOf(values.type) : 0) +
         (executor.isSpilled(values.validBits) ? 1 : 0);
}

Index spilledBytesPerRow(const Executor& executor, RowFilter filter) {
  return executor.isSpilled(filter.flags) ? 1 : 0;
}

}  // namespace warplens
