#include "app/model/coarse_slices.hpp"

namespace warplens::model {
namespace {

void forEachLayer(SliceAnswer& slice, const auto& change) {
  const auto changeIfThere = [&](auto& pixels) {
    if (!pixels.empty()) change(pixels);
  };
  changeIfThere(slice.values);
  changeIfThere(slice.depths);
  changeIfThere(slice.painted.paints);
  changeIfThere(slice.painted.labels);
  for (std::vector<double>& channel : slice.blended) change(channel);
}

template <class T>
std::vector<T> middlesOfSquares(const std::vector<T>& pixels, SliceSize size, int stride) {
  std::vector<T> kept;
  kept.reserve(divideUp(size.columns, stride) * divideUp(size.rows, stride));
  for (Index row = 0; row < size.rows; row += stride) {
    const T* line = &pixels[std::min(row + stride / 2, size.rows - 1) * size.columns];
    for (Index column = 0; column < size.columns; column += stride)
      kept.push_back(line[std::min(column + stride / 2, size.columns - 1)]);
  }
  return kept;
}

template <class T>
std::vector<T> repeatedOverSquares(const std::vector<T>& kept, SliceSize size, int stride) {
  std::vector<T> pixels;
  pixels.reserve(size.columns * size.rows);
  std::vector<T> line(size.columns + stride);
  auto next = kept.begin();
  for (Index row = 0; row < size.rows; ++row) {
    for (Index column = 0; row % stride == 0 && column < size.columns; column += stride)
      std::fill_n(&line[column], stride, *next++);
    pixels.insert(pixels.end(), line.begin(), line.begin() + size.columns);
  }
  return pixels;
}

}  // namespace

SliceAnswer coarsened(SliceAnswer slice, SliceSize size, int stride) {
  if (stride <= 1) return slice;
  slice.stride = stride;
  slice.painted.labels = {};
  forEachLayer(slice, [&](auto& pixels) { pixels = middlesOfSquares(pixels, size, stride); });
  return slice;
}

std::optional<SliceAnswer> atFullSize(SliceAnswer slice, SliceSize size) {
  const int stride = std::exchange(slice.stride, 1);
  bool fits = true;
  forEachLayer(slice, [&](auto& pixels) {
    fits = fits && std::ssize(pixels) == divideUp(size.columns, stride) * divideUp(size.rows, stride);
    if (fits && stride > 1) pixels = repeatedOverSquares(pixels, size, stride);
  });
  return fits ? std::optional(std::move(slice)) : std::nullopt;
}

}  // namespace warplens::model
