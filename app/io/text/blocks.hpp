#pragma once

#include <arrow/csv/chunker.h>

#include <atomic>
#include <mutex>

#include "app/io/text/text_source.hpp"

namespace warplens::io {

/// Hands out this rank's share of a text's body in blocks of whole rows, to any number of threads. There is
/// at least one. The blocks are the same for any number of ranks, since what is made of a cell may hang on
/// its block.
class BlockReader {
 public:
  struct Block {
    Index number = 0;
    std::shared_ptr<arrow::Buffer> text;
    bool isLast = false;
  };

  /// Following the quotes is slow, for one thread only, and must start at the top. Without it a block may end
  /// inside a cell.
  enum class Cutting : std::uint8_t { atAnyLineBreak, outsideQuotes };

  /// It is collective.
  BlockReader(const Executor& executor, const TextSource& source, Cutting cutting);

  [[nodiscard]] const arrow::csv::ParseOptions& options() const { return options_; }

  /// How many rows parsing with those options has left out for their number of fields.
  [[nodiscard]] Index raggedRows() const { return raggedRows_; }

  /// Nothing at the end.
  std::optional<Block> next();
  /// Ends it early.
  void close();

 private:
  [[nodiscard]] Index position() const;
  void jumpToOwn();
  /// Reads on once, and gives the rows that have ended meanwhile.
  std::shared_ptr<arrow::Buffer> readRows();

  const Executor* executor_;
  arrow::csv::ParseOptions options_;
  std::unique_ptr<arrow::Chunker> chunker_;
  Index blockBytes_;
  std::atomic<Index> raggedRows_ = 0;

  std::mutex mutex_;
  TextStream input_;
  /// It is where the body starts in what is stored. Positions count from there.
  Index start_;
  /// A read is this rank's if it starts at one of these positions.
  Range own_;
  bool hasJumped_ = false;
  bool isAtEnd_ = false;
  bool isClosed_ = false;
  /// The start of a row that the last block had no room for.
  std::shared_ptr<arrow::Buffer> partial_;
  Index blocks_ = 0;
};

/// The first line of the file on which `word` is the cell of that column. It is local.
std::optional<Index> findLine(const Executor& executor, const TextSource& source, Index column,
                              std::string_view word);

}  // namespace warplens::io
