#pragma once

#include <arrow/array/array_binary.h>
#include <arrow/array/array_primitive.h>

#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/io/basics/values.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// One column of a file, still as text.
class Cells {
 public:
  /// The chunks are of Arrow's large strings. A null reads as empty. `quoted` has booleans in like
  /// chunks, or is null if no cell stood in quotes.
  explicit Cells(const std::shared_ptr<arrow::ChunkedArray>& chunks,
                 const std::shared_ptr<arrow::ChunkedArray>& quoted = nullptr);

  /// Of a text column whose entries are the cells as they stand in the file.
  Cells(Column coded, const std::shared_ptr<arrow::ChunkedArray>& quoted);

  /// From now on these rows, and only these, are the cells.
  void keepOnly(std::shared_ptr<const std::vector<Index>> rows) {
    size_ = std::ssize(*rows);
    rows_ = std::move(rows);
  }

  void dropLast() { --size_; }

  [[nodiscard]] Index size() const { return size_; }

  [[nodiscard]] std::string_view untrimmed(Index row) const {
    if (coded_) {
      const ArrayView codes = coded_->values.view();
      const Index at = storedRow(row);
      return codes.isValid(at) ? (*coded_->dictionary)[codes.typed<std::int32_t>()[at]] : std::string_view();
    }
    const auto [chunk, within] = locate(row);
    return chunk->strings->IsNull(within) ? std::string_view() : chunk->strings->GetView(within);
  }

  [[nodiscard]] bool isQuoted(Index row) const {
    const auto [chunk, within] = locate(row);
    return chunk->quoted && chunk->quoted->Value(within);
  }

  std::string_view operator[](Index row) const { return trimmedField(untrimmed(row)); }

  /// Gives the first cell that passes `test`, which is called from many threads.
  [[nodiscard]] std::optional<std::string_view> find(const std::function<bool(std::string_view)>& test) const;

  /// Gives the untrimmed cells as a text column, if they are held so.
  [[nodiscard]] const Column* asColumn() const {
    return coded_ && !rows_ && coded_->values.size() == size_ ? &*coded_ : nullptr;
  }

  /// Much faster than looking at each cell.
  [[nodiscard]] bool anyHas(char letter) const;

 private:
  struct Chunk {
    std::shared_ptr<arrow::LargeStringArray> strings;
    std::shared_ptr<arrow::BooleanArray> quoted;
    Index first = 0;
    Index end = 0;
  };

  void addChunk(Chunk chunk, Index rows);

  [[nodiscard]] Index storedRow(Index row) const { return rows_ ? (*rows_)[row] : row; }

  [[nodiscard]] std::pair<const Chunk*, Index> locate(Index row) const {
    const Index at = storedRow(row);
    const Chunk* chunk = &chunks_[chunkOfStretch_[at / stretchRows]];
    while (at >= chunk->end) ++chunk;
    return {chunk, at - chunk->first};
  }
  static constexpr Index stretchRows = 1024;

  std::optional<Column> coded_;
  std::vector<Chunk> chunks_;
  /// Where each stretch of rows starts. Arrow's own look-up has a cache that threads would fight over.
  std::vector<std::size_t> chunkOfStretch_;
  std::shared_ptr<const std::vector<Index>> rows_;
  Index size_;
};

}  // namespace warplens::io
