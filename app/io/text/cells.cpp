#include "app/io/text/cells.hpp"

#include <arrow/chunked_array.h>

#include <algorithm>

#include "compute/backend/cpu.hpp"
#include "compute/core/atomic.hpp"

namespace warplens::io {

Cells::Cells(const std::shared_ptr<arrow::ChunkedArray>& chunks,
             const std::shared_ptr<arrow::ChunkedArray>& quoted)
    : size_(chunks->length()) {
  for (int i = 0; i < chunks->num_chunks(); ++i) {
    addChunk({std::static_pointer_cast<arrow::LargeStringArray>(chunks->chunk(i)),
              quoted ? std::static_pointer_cast<arrow::BooleanArray>(quoted->chunk(i)) : nullptr},
             chunks->chunk(i)->length());
  }
}

Cells::Cells(Column coded, const std::shared_ptr<arrow::ChunkedArray>& quoted)
    : coded_(std::move(coded)), size_(quoted->length()) {
  for (const auto& flags : quoted->chunks())
    addChunk({.quoted = std::static_pointer_cast<arrow::BooleanArray>(flags)}, flags->length());
}

void Cells::addChunk(Chunk chunk, Index rows) {
  chunk.first = chunks_.empty() ? 0 : chunks_.back().end;
  chunk.end = chunk.first + rows;
  chunkOfStretch_.resize(divideUp(chunk.end, stretchRows), chunks_.size());
  chunks_.push_back(std::move(chunk));
}

std::optional<std::string_view> Cells::find(const std::function<bool(std::string_view)>& test) const {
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
  return first == none ? std::nullopt : std::optional((*this)[static_cast<Index>(first)]);
}

bool Cells::anyHas(char letter) const {
  const auto has = [letter](std::string_view text) { return text.find(letter) != std::string_view::npos; };
  if (coded_) return std::ranges::any_of(*coded_->dictionary, has);
  return std::ranges::any_of(chunks_, [&](const Chunk& chunk) {
    const auto& bytes = chunk.strings->value_data();
    return bytes && has(std::string_view(*bytes));
  });
}

}  // namespace warplens::io
