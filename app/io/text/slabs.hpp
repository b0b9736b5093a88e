#pragma once

#include <arrow/type_fwd.h>

#include <mutex>

#include "compute/core/buffer.hpp"

namespace warplens::io {

/// Room for one column's numbers while a file is read. It goes back to the system as soon as they are joined,
/// whereas Arrow's pool holds on to what one thread has made and another frees.
class Slabs {
 public:
  /// A copy whose values lie in a slab. Any thread may ask.
  std::shared_ptr<arrow::Array> keep(const arrow::Array& numbers);
  /// The last slab then goes with the copies that lie in it.
  void release() { slab_ = {}; }

 private:
  std::shared_ptr<arrow::Buffer> take(Index bytes);

  std::mutex mutex_;
  Buffer<std::uint8_t> slab_;
  Index taken_ = 0;
};

}  // namespace warplens::io
