#include "app/io/text/blocks.hpp"

#include <arrow/buffer.h>

#include <algorithm>

#include "app/io/basics/records.hpp"
#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io {
namespace {

/// What is made of a block stays in a core's cache.
constexpr Index usualBlockBytes = Index{1} << 20;
constexpr Index longestRow = Index{256} << 20;

}  // namespace

BlockReader::BlockReader(const Executor& executor, const TextSource& source, Cutting cutting)
    : executor_(&executor),
      options_(arrow::csv::ParseOptions::Defaults()),
      blockBytes_(executor.shards().min(std::min(usualBlockBytes, executor.pieceBytes()))),
      input_(source.openBody()),
      start_(orThrow(input_.stored->Tell())),
      // A read may start at the very end.
      own_(executor.shards().evenly(orThrow(input_.stored->GetSize()) - start_ + 1).own()),
      partial_(arrow::Buffer::FromString({})) {
  options_.delimiter = source.delimiter();
  options_.invalid_row_handler = [this, skips = source.skipsRagged()](const arrow::csv::InvalidRow& row) {
    if (isFiller(row.text, options_.delimiter)) return arrow::csv::InvalidRowResult::Skip;
    // A quote that is never closed would take the rest of the file with it.
    const auto record = skips ? RecordReader(row.text, options_.delimiter).next() : std::nullopt;
    if (!record || record->unclosedQuote) return arrow::csv::InvalidRowResult::Error;
    ++raggedRows_;
    return arrow::csv::InvalidRowResult::Skip;
  };
  options_.newlines_in_values = cutting == Cutting::outsideQuotes;
  chunker_ = arrow::csv::MakeChunker(options_);
  if (cutting == Cutting::atAnyLineBreak && input_.isVerbatim()) jumpToOwn();
}

Index BlockReader::position() const {
  return orThrow(input_.stored->Tell()) - start_;
}

// It leaves the reader as if it had read all blocks before its own.
void BlockReader::jumpToOwn() {
  hasJumped_ = true;
  own_ = Range{divideUp(own_.begin, blockBytes_), divideUp(own_.end, blockBytes_)}.times(blockBytes_);
  if (own_.empty()) return;
  arrow::io::RandomAccessFile& file = *input_.stored;
  for (Index back = std::min<Index>(own_.begin, 1 << 12); back > 0; back = std::min(own_.begin, 2 * back)) {
    const auto before = orThrow(file.ReadAt(start_ + own_.begin - back, back));
    const auto rowStart = static_cast<Index>(std::string_view(*before).find_last_of("\r\n") + 1);
    partial_ = arrow::SliceBuffer(before, rowStart);
    if (rowStart > 0 || back == own_.begin || back >= longestRow) break;
  }
  orThrow(file.Seek(start_ + own_.begin));
}

std::optional<BlockReader::Block> BlockReader::next() {
  const std::scoped_lock lock(mutex_);
  if (isClosed_) return std::nullopt;
  while (!isAtEnd_ && !own_.empty() && position() < own_.end) {
    const Index at = position();
    executor_->report("Reading", hasJumped_ ? at - own_.begin : at, hasJumped_ ? own_.size() : own_.end);
    const std::shared_ptr<arrow::Buffer> rows = readRows();
    if (own_.contains(at) && rows->size() > 0) return Block{blocks_++, rows, isAtEnd_};
  }
  if (blocks_ > 0) return std::nullopt;
  return Block{blocks_++, arrow::Buffer::FromString({}), true};
}

void BlockReader::close() {
  const std::scoped_lock lock(mutex_);
  isClosed_ = true;
}

std::shared_ptr<arrow::Buffer> BlockReader::readRows() {
  const Index held = partial_->size();
  if (held >= longestRow) throw Error("a row is longer than 256 MiB");
  Index wanted = std::max(blockBytes_, held);
  if (hasJumped_) wanted = std::min(wanted, own_.end - position());  // The next rank starts just there.
  const std::shared_ptr<arrow::Buffer> text = orThrow(arrow::AllocateBuffer(held + wanted));
  std::copy_n(partial_->data(), held, text->mutable_data());
  const Index read = orThrow(input_.text->Read(wanted, text->mutable_data() + held));
  isAtEnd_ = read < wanted;
  if (isAtEnd_) return arrow::SliceBuffer(text, 0, held + read);
  std::shared_ptr<arrow::Buffer> rows;
  orThrow(chunker_->Process(text, &rows, &partial_));
  return rows;
}

// Splitting records is slow, so only the blocks that have the word somewhere are split.
std::optional<Index> findLine(const Executor& executor, const TextSource& source, Index column,
                              std::string_view word) {
  const Executor alone = executor.alone();
  BlockReader blocks(alone, source, BlockReader::Cutting::outsideQuotes);
  Index line = source.layout().bodyLine;
  while (const auto block = blocks.next()) {
    const std::string_view text(*block->text);
    if (text.find(word.substr(0, word.find('"'))) != std::string_view::npos) {
      RecordReader reader(text, source.delimiter(), line);
      while (const auto record = reader.next()) {
        if (record->fields.size() == source.layout().names.size() && record->fields[column] == word)
          return record->line;
      }
    }
    const Index feeds = std::ranges::count(text, '\n');
    line += feeds > 0 ? feeds : std::ranges::count(text, '\r');
  }
  return std::nullopt;
}

}  // namespace warplens::io
