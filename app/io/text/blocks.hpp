#pragma once

#include <arrow/csv/chunker.h>

#include <atomic>
#include <mutex>

#include "app/io/text/text_source.hpp"

namespace warplens::io {

/// Hands out a text's body in blocks of whole rows, to any number of threads.
class BlockReader {
 public:
  struct Block {
    Index number = 0;
    std::shared_ptr<arrow::Buffer> text;
    bool isLast = false;
  };

  /// Following the quotes is slow, and for one thread only. Without it a block may end inside a cell.
  enum class Cutting : std::uint8_t { atAnyLineBreak, outsideQuotes };

  BlockReader(const Executor& executor, const TextSource& source, Cutting cutting);

  [[nodiscard]] const arrow::csv::ParseOptions& options() const { return options_; }

  /// How many rows parsing with those options has left out for their number of fields.
  [[nodiscard]] Index raggedRows() const { return raggedRows_; }

  /// Nothing at the end.
  std::optional<Block> next();
  /// Ends it early.
  void close();

 private:
  std::shared_ptr<arrow::Buffer> readRows();

  const Executor* executor_;
  arrow::csv::ParseOptions options_;
  std::unique_ptr<arrow::Chunker> chunker_;
  Index expectedBytes_;
  std::atomic<Index> raggedRows_ = 0;

  std::mutex mutex_;
  std::shared_ptr<arrow::io::InputStream> input_;
  /// The start of a row that the last block had no room for.
  std::shared_ptr<arrow::Buffer> partial_;
  Index blocks_ = 0;
  Index bytes_ = 0;
};

/// The first line of the file on which `word` is the cell of that column.
std::optional<Index> findLine(const Executor& executor, const TextSource& source, Index column,
                              std::string_view word);

}  // namespace warplens::io
