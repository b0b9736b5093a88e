#pragma once

#include "app/io/zarr/array_layout.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io::zarr {

/// Each is a file to look for, so more would take minutes even if none were there.
inline constexpr Index mostChunksRead = Index{1} << 24;

/// What to read along one dimension: `count` elements from `first` on, `stride` apart.
struct Selection {
  Index first = 0;
  Index count = 1;
  Index stride = 1;
  /// The step between them in the result, in elements.
  Index step = 0;
};

/// Decodes just the chunks that hold some of those elements, on all cores.
void readChunks(const Executor& executor, const ArrayLayout& layout, std::span<const Selection> selections,
                std::byte* to);

}  // namespace warplens::io::zarr
