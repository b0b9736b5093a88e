#pragma once

#include <arrow/io/type_fwd.h>

#include <optional>
#include <span>

#include "compute/backend/executor.hpp"

namespace warplens::io {

/// Throws Error if it overflows, as with a damaged header.
Index checkedProduct(std::span<const Index> factors);

/// Throws Error if `fileBytes` cannot hold `promisedBytes`, so that nothing is allocated on a header's word.
void requireRoom(Index promisedBytes, Index fileBytes, bool isDeflated = false);

/// IEEE half floats as float32.
Array widenHalves(const Array& halves);

/// The bare numbers that follow a header.
class Payload {
 public:
  /// They start where `input` stands. Throws Error if the file cannot hold `bytes` of them.
  Payload(const Executor& executor, std::shared_ptr<arrow::io::InputStream> input, Index bytes,
          ScalarType type, bool bigEndian);

  /// If not, it must be read from front to back, and by one thread.
  [[nodiscard]] bool isSeekable() const { return file_ != nullptr; }

  /// Puts the numbers in this machine's byte order. A plain file is read on all cores.
  void read(Index offset, Index bytes, std::byte* to) const;

  /// The numbers where they lie in the file, if they are fit to use there and would crowd the memory.
  [[nodiscard]] std::optional<Buffer<std::byte>> mapIfLarge(Index offset, Index bytes) const;

 private:
  const Executor* executor_;
  std::shared_ptr<arrow::io::InputStream> input_;
  arrow::io::RandomAccessFile* file_;
  Index start_;
  Index width_;
  /// 1 if the order of the bytes is right.
  Index reversedWidth_;
};

}  // namespace warplens::io
