#include "app/io/text/blocks.hpp"

#include <arrow/buffer.h>

#include <algorithm>

#include "app/io/stream.hpp"
#include "compute/core/error.hpp"

namespace warplens::io {

BlockReader::BlockReader(const Executor& executor, const TextSource& source, Cutting cutting)
    : executor_(&executor),
      options_(arrow::csv::ParseOptions::Defaults()),
      expectedBytes_(source.bodyBytes()),
      input_(source.openBody()),
      partial_(arrow::Buffer::FromString({})) {
  options_.delimiter = source.delimiter();
  options_.invalid_row_handler = [delimiter = options_.delimiter](const arrow::csv::InvalidRow& row) {
    return isFiller(row.text, delimiter) ? arrow::csv::InvalidRowResult::Skip
                                         : arrow::csv::InvalidRowResult::Error;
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

}  // namespace warplens::io
