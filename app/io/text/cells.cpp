#include "app/io/text/cells.hpp"

#include <arrow/chunked_array.h>

#include <algorithm>

namespace warplens::io {

Cells::Cells(const std::shared_ptr<arrow::ChunkedArray>& chunks,
             const std::shared_ptr<arrow::ChunkedArray>& quoted)
    : size_(chunks->length()) {
  for (Index first = 0; const auto& strings : chunks->chunks()) {
    const Index end = first + strings->length();
    chunkOfStretch_.resize(divideUp(end, stretchRows), chunks_.size());
    const auto flags = quoted ? quoted->chunk(static_cast<int>(chunks_.size())) : nullptr;
    chunks_.push_back({std::static_pointer_cast<arrow::LargeStringArray>(strings),
                       std::static_pointer_cast<arrow::BooleanArray>(flags), first, end});
    first = end;
  }
}

bool Cells::anyHas(char letter) const {
  return std::ranges::any_of(chunks_, [letter](const Chunk& chunk) {
    const auto& bytes = chunk.strings->value_data();
    return bytes && std::string_view(*bytes).find(letter) != std::string_view::npos;
  });
}

}  // namespace warplens::io
