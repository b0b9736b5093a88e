#include "app/io/text/cells.hpp"

#include <arrow/array/concatenate.h>
#include <arrow/array/util.h>
#include <arrow/chunked_array.h>

#include "app/io/stream.hpp"

namespace warplens::io {

Cells::Cells(const std::shared_ptr<arrow::ChunkedArray>& chunks)
    : strings_(std::static_pointer_cast<arrow::LargeStringArray>(
          orThrow(chunks->num_chunks() == 0 ? arrow::MakeEmptyArray(chunks->type())
                                            : arrow::Concatenate(chunks->chunks())))),
      size_(chunks->length()) {}

bool Cells::anyHas(char letter) const {
  const auto& bytes = strings_->value_data();
  return bytes && std::string_view(*bytes).find(letter) != std::string_view::npos;
}

}  // namespace warplens::io
