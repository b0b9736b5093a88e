#include "app/io/text/slabs.hpp"

#include <arrow/array.h>
#include <arrow/buffer.h>

#include <algorithm>

namespace warplens::io {

std::shared_ptr<arrow::Array> Slabs::keep(const arrow::Array& numbers) {
  const auto copy = numbers.data()->Copy();
  const Index bytes = numbers.length() * numbers.type()->byte_width();
  const auto values = take(bytes);
  std::copy_n(copy->buffers[1]->data(), bytes, values->mutable_data());
  copy->buffers[1] = values;
  return arrow::MakeArray(copy);
}

std::shared_ptr<arrow::Buffer> Slabs::take(Index bytes) {
  constexpr Index largestSlab = Index{64} << 20;
  const std::scoped_lock lock(mutex_);
  taken_ = divideUp(taken_, alignof(double)) * Index{alignof(double)};
  if (taken_ + bytes > slab_.size()) {
    slab_ = hostBuffer<std::uint8_t>(std::max(bytes, std::min(4 * slab_.size(), +largestSlab)));
    taken_ = 0;
  }
  const auto held = std::make_shared<std::pair<Buffer<std::uint8_t>, arrow::MutableBuffer>>(
      std::piecewise_construct, std::tie(slab_), std::tuple(slab_.data() + taken_, bytes));
  taken_ += bytes;
  return {held, &held->second};
}

}  // namespace warplens::io
