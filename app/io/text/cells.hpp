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
#include "compute/shards/shards.hpp"

namespace warplens::io {

/// This rank's rows of one column of a file, still as text. What speaks of all ranks is collective.
class Cells {
 public:
  /// The chunks are of Arrow's large strings. A null reads as empty. `quoted` has booleans in like
  /// chunks, or is null if no cell stood in quotes.
  Cells(Shards shards, const std::shared_ptr<arrow::ChunkedArray>& chunks,
        const std::shared_ptr<arrow::ChunkedArray>& quoted = nullptr);

  /// Of a text column whose entries are the cells as they stand in the file.
  Cells(Shards shards, Column coded, const std::shared_ptr<arrow::ChunkedArray>& quoted);

  /// From now on these rows, and only these, are the cells.
  void keepOnly(std::shared_ptr<const std::vector<Index>> rows) {
    size_ = std::ssize(*rows);
    rows_ = std::move(rows);
  }

  /// Drops the last row of all ranks.
  void dropLast();

  [[nodiscard]] const Shards& shards() const { return shards_; }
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

  /// Gives the first cell of all ranks that passes `test`, which is called from many threads.
  [[nodiscard]] std::optional<std::string> find(const std::function<bool(std::string_view)>& test) const;

  /// Gives the last cell of all ranks.
  [[nodiscard]] std::string last() const;

  /// Calls `visit(state, row, cell)` for the cells of all ranks in order, until that gives false. The state
  /// travels from rank to rank, and all get it in the end. The row counts from the first rank's.
  template <class State, class Visit>
  [[nodiscard]] State scan(State state, const Visit& visit) const {
    Index row = 0;
    bool goesOn = true;
    for (int turn = 0; turn < shards_.count() && goesOn; ++turn) {
      for (Index own = 0; turn == shards_.rank() && own < size_ && goesOn; ++own)
        goesOn = visit(state, row++, (*this)[own]);
      std::tie(state, row, goesOn) = shards_.broadcast(std::tuple(state, row, goesOn), turn);
    }
    return state;
  }

  /// Gives the untrimmed cells as a text column, if they are held so.
  [[nodiscard]] const Column* asColumn() const {
    return coded_ && !rows_ && coded_->values.size() == size_ ? &*coded_ : nullptr;
  }

  /// It tells of all ranks, and is much faster than looking at each cell.
  [[nodiscard]] bool anyHas(char letter) const;

 private:
  struct Chunk {
    std::shared_ptr<arrow::LargeStringArray> strings;
    std::shared_ptr<arrow::BooleanArray> quoted;
    Index first = 0;
    Index end = 0;
  };

  void addChunk(Chunk chunk, Index rows);

  /// Each rank names one of its rows. One that it lacks is left out.
  [[nodiscard]] std::vector<std::string> cellOfEachRank(Index row) const;

  [[nodiscard]] Index storedRow(Index row) const { return rows_ ? (*rows_)[row] : row; }

  [[nodiscard]] std::pair<const Chunk*, Index> locate(Index row) const {
    const Index at = storedRow(row);
    const Chunk* chunk = &chunks_[chunkOfStretch_[at / stretchRows]];
    while (at >= chunk->end) ++chunk;
    return {chunk, at - chunk->first};
  }
  static constexpr Index stretchRows = 1024;

  Shards shards_;
  std::optional<Column> coded_;
  std::vector<Chunk> chunks_;
  /// Where each stretch of rows starts. Arrow's own look-up has a cache that threads would fight over.
  std::vector<std::size_t> chunkOfStretch_;
  std::shared_ptr<const std::vector<Index>> rows_;
  Index size_;
};

}  // namespace warplens::io
