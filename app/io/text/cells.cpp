#include "app/io/text/cells.hpp"

#include <arrow/chunked_array.h>

#include <algorithm>

#include "compute/backend/cpu.hpp"
#include "compute/core/atomic.hpp"

namespace warplens::io {

Cells::Cells(Shards shards, const std::shared_ptr<arrow::ChunkedArray>& chunks,
             const std::shared_ptr<arrow::ChunkedArray>& quoted)
    : shards_(std::move(shards)), size_(chunks->length()) {
  for (int i = 0; i < chunks->num_chunks(); ++i) {
    addChunk({std::static_pointer_cast<arrow::LargeStringArray>(chunks->chunk(i)),
              quoted ? std::static_pointer_cast<arrow::BooleanArray>(quoted->chunk(i)) : nullptr},
             chunks->chunk(i)->length());
  }
}

Cells::Cells(Shards shards, Column coded, const std::shared_ptr<arrow::ChunkedArray>& quoted)
    : shards_(std::move(shards)), coded_(std::move(coded)), size_(quoted->length()) {
  for (const auto& flags : quoted->chunks())
    addChunk({.quoted = std::static_pointer_cast<arrow::BooleanArray>(flags)}, flags->length());
}

void Cells::addChunk(Chunk chunk, Index rows) {
  chunk.first = chunks_.empty() ? 0 : chunks_.back().end;
  chunk.end = chunk.first + rows;
  chunkOfStretch_.resize(divideUp(chunk.end, stretchRows), chunks_.size());
  chunks_.push_back(std::move(chunk));
}

void Cells::dropLast() {
  const Partition rows = shards_.partitionOf(size_);
  if (rows.own().contains(rows.total() - 1)) --size_;
}

std::string Cells::last() const {
  const std::vector<std::string> lasts = cellOfEachRank(size_ - 1);
  return lasts.empty() ? "" : lasts.back();
}

std::vector<std::string> Cells::cellOfEachRank(Index row) const {
  std::vector<std::string> own;
  if (row >= 0 && row < size_) own.emplace_back((*this)[row]);
  return shards_.concatenated(std::move(own));
}

std::optional<std::string> Cells::find(const std::function<bool(std::string_view)>& test) const {
  const auto none = static_cast<std::uint64_t>(size_);
  std::uint64_t first = none;
  const auto search = [&](Index begin, Index end) {
    if (std::atomic_ref(first).load() < static_cast<std::uint64_t>(begin)) return;
    while (begin < end && !test((*this)[begin])) ++begin;
    if (begin < end) lowerTo(first, static_cast<std::uint64_t>(begin));
  };
  // Most searches end in the first rows.
  search(0, std::min(size_, stretchRows));
  if (first == none) cpu::forChunks(Executor(Device::cpu), size_, cpu::chunkSize, search);
  const std::vector<std::string> firsts = cellOfEachRank(static_cast<Index>(first));
  return firsts.empty() ? std::nullopt : std::optional(firsts.front());
}

bool Cells::anyHas(char letter) const {
  const auto has = [letter](std::string_view text) { return text.find(letter) != std::string_view::npos; };
  const auto chunkHas = [&](const Chunk& chunk) {
    const auto& bytes = chunk.strings->value_data();
    return bytes && has(std::string_view(*bytes));
  };
  return shards_.any(coded_ ? std::ranges::any_of(*coded_->dictionary, has)
                            : std::ranges::any_of(chunks_, chunkHas));
}

}  // namespace warplens::io
