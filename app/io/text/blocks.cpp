#include "app/io/text/blocks.hpp"

#include <arrow/buffer.h>

#include <algorithm>

#include "app/io/basics/records.hpp"
#include "app/io/stream.hpp"
#include "base/error.hpp"

namespace warplens::io {

BlockReader::BlockReader(const Executor& executor, const TextSource& source, Cutting cutting)
    : executor_(&executor),
      options_(arrow::csv::ParseOptions::Defaults()),
      expectedBytes_(source.bodyBytes()),
      input_(source.openBody()),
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
}

std::optional<BlockReader::Block> BlockReader::next() {
  const std::scoped_lock lock(mutex_);
  if (!input_) return std::nullopt;
  executor_->report("Reading", std::min(bytes_, expectedBytes_), expectedBytes_);
  Block block{blocks_++, readRows(), input_ == nullptr};
  bytes_ += block.text->size();
  return block;
}

void BlockReader::close() {
  const std::scoped_lock lock(mutex_);
  input_.reset();
}

std::shared_ptr<arrow::Buffer> BlockReader::readRows() {
  constexpr Index blockBytes = Index{1} << 20;  // What is made of it stays in a core's cache.
  constexpr Index longestRow = Index{256} << 20;
  std::shared_ptr<arrow::Buffer> rows;
  while (!rows || rows->size() == 0) {
    const Index held = partial_->size();
    if (held >= longestRow) throw Error("a row is longer than 256 MiB");
    const Index wanted = std::max(blockBytes, held);
    const std::shared_ptr<arrow::Buffer> text = orThrow(arrow::AllocateBuffer(held + wanted));
    std::copy_n(partial_->data(), held, text->mutable_data());
    if (const Index read = orThrow(input_->Read(wanted, text->mutable_data() + held)); read < wanted) {
      input_.reset();
      return arrow::SliceBuffer(text, 0, held + read);
    }
    orThrow(chunker_->Process(text, &rows, &partial_));
  }
  return rows;
}

// Splitting records is slow, so only the blocks that have the word somewhere are split.
std::optional<Index> findLine(const Executor& executor, const TextSource& source, Index column,
                              std::string_view word) {
  BlockReader blocks(executor, source, BlockReader::Cutting::outsideQuotes);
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
