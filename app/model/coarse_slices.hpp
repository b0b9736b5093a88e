// A slice with fewer pixels, for a drag over a slow link.
#pragma once

#include "app/model/queries/volume_queries.hpp"

namespace warplens::model {

struct SliceSize {
  Index columns = 0;
  Index rows = 0;
};

/// Keeps one pixel of each square with that side, and no labels. With a stride of 1, nothing changes.
SliceAnswer coarsened(SliceAnswer slice, SliceSize size, int stride);

/// Repeats each pixel over its square. Gives nothing if the answer is not of a slice of that size.
std::optional<SliceAnswer> atFullSize(SliceAnswer slice, SliceSize size);

}  // namespace warplens::model
