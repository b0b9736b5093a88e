#include "app/io/zarr/read_chunks.hpp"

#include <arrow/io/file.h>

#include <atomic>
#include <format>
#include <ranges>
#include <semaphore>

#include "app/io/basics/errors.hpp"
#include "app/io/payload.hpp"
#include "app/io/stream.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io::zarr {
namespace {

void reverseEach(const Buffer<std::byte>& bytes, Index width) {
  for (Index at = 0; at < bytes.size(); at += width)
    std::reverse(bytes.data() + at, bytes.data() + at + width);
}

/// One file of an array: a chunk, or a shard of them. It may be absent.
class ChunkFile {
 public:
  ChunkFile(const ArrayLayout& layout, const std::string& name) : layout_(&layout) {
    const std::filesystem::path path = layout.folder / name;
    // A link that leads nowhere is data that was not fetched, and must not pass for the fill value.
    if (!exists(symlink_status(path))) return;
    if (!is_regular_file(path)) throw Error("it is no file, or a link that leads nowhere");
    file_ = orThrow(arrow::io::ReadableFile::Open(path));
    size_ = orThrow(file_->GetSize());
    if (layout.shardIndex) readIndex(*layout.shardIndex);
  }

  /// Gives the elements of the file's nth chunk in this machine's byte order, or nothing if it is not stored.
  [[nodiscard]] std::optional<Buffer<std::byte>> chunk(Index number) const {
    constexpr Index absent = -1;
    if (!file_) return std::nullopt;
    const auto [offset, bytes] = layout_->shardIndex ? index_.data()[number] : Extent{0, size_};
    if (offset == absent && bytes == absent) return std::nullopt;
    const Index width = sizeOf(layout_->type);
    auto elements =
        unpackChunk(layout_->codecs, read({offset, bytes}), checkedProduct(layout_->chunkShape) * width);
    if (layout_->bigEndian) reverseEach(elements, width);
    return elements;
  }

 private:
  struct Extent {
    Index offset;
    Index bytes;
  };

  [[nodiscard]] Buffer<std::byte> read(const Extent& extent) const {
    constexpr const char* fault = "it is cut short or damaged";
    if (extent.offset < 0 || extent.bytes < 0 || extent.bytes > size_ - extent.offset) throw Error(fault);
    const auto bytes = hostBuffer<std::byte>(extent.bytes);
    if (orThrow(file_->ReadAt(extent.offset, extent.bytes, bytes.data())) < extent.bytes) throw Error(fault);
    return bytes;
  }

  void readIndex(const ShardIndex& format) {
    const Index chunks = checkedProduct(layout_->fileShape) / checkedProduct(layout_->chunkShape);
    const Index bytes = chunks * Index{sizeof(Extent)};
    const Index stored = bytes + std::ssize(format.codecs) * Index{sizeof(std::uint32_t)};
    const auto index =
        unpackChunk(format.codecs, read({format.isAtStart ? 0 : size_ - stored, stored}), bytes);
    if (format.bigEndian) reverseEach(index, sizeof(Index));
    index_ = index.as<Extent>();
  }

  const ArrayLayout* layout_;
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
  Index size_ = 0;
  Buffer<Extent> index_;
};

/// The part of a selection that lies in one chunk.
struct Run {
  /// The chunk's place along this dimension, in the whole array.
  Index chunk = 0;
  /// Its first element, in the chunk and among those selected.
  Index inChunk = 0;
  Index inSelection = 0;
  Index count = 0;
};

/// Gives the runs along one dimension, grouped by the file that they lie in.
std::vector<std::vector<Run>> runsOf(const Selection& selection, Index chunkSize, Index fileSize) {
  std::vector<std::vector<Run>> files;
  for (Index done = 0, lastFile = -1; done < selection.count;) {
    const Index at = selection.first + done * selection.stride;
    const Index count =
        std::min(selection.count - done, divideUp(chunkSize - at % chunkSize, selection.stride));
    if (std::exchange(lastFile, at / fileSize) != at / fileSize) files.emplace_back();
    files.back().push_back({at / chunkSize, at % chunkSize, done, count});
    done += count;
  }
  return files;
}

Index chunksTouched(const ArrayLayout& layout, std::span<const Selection> selections) {
  Index chunks = 1;
  for (std::size_t i = 0; const auto& [first, count, stride, step] : selections) {
    const Index size = layout.chunkShape[i++];
    chunks *= std::min(count, (first + (count - 1) * stride) / size - first / size + 1);
  }
  return chunks;
}

template <class T>
Index combinationsOf(const std::vector<std::vector<T>>& choices) {
  Index count = 1;
  for (const std::vector<T>& ofOne : choices) count *= std::ssize(ofOne);
  return count;
}

/// Gives the nth way to take one of each list.
template <class T>
std::vector<T> combination(const std::vector<std::vector<T>>& choices, Index number) {
  std::vector<T> taken(choices.size());
  for (std::size_t i = choices.size(); i-- > 0; number /= std::ssize(choices[i]))
    taken[i] = choices[i][number % std::ssize(choices[i])];
  return taken;
}

struct CopyLeg {
  Index count = 1;
  Index inChunk = 0;
  Index inResult = 0;
};

template <class T>
void copyAlong(std::span<const CopyLeg> legs, const T* from, T* to) {
  const auto [count, inChunk, inResult] = legs.back();
  if (legs.size() == 1) {
    for (Index i = 0; i < count; ++i) to[i * inResult] = from[i * inChunk];
    return;
  }
  for (Index i = 0; i < count; ++i)
    copyAlong(legs.first(legs.size() - 1), from + i * inChunk, to + i * inResult);
}

/// A chunk that is not stored is one element, which every step leads back to.
void placeChunk(const ArrayLayout& layout, std::span<const Selection> selections, std::span<const Run> runs,
                const std::optional<Buffer<std::byte>>& chunk, std::byte* to) {
  std::vector<CopyLeg> legs;
  Index start = 0;
  Index startInResult = 0;
  for (Index step = chunk ? 1 : 0; const Index dimension : std::views::reverse(layout.order)) {
    const Run& run = runs[dimension];
    const Selection& selection = selections[dimension];
    start += run.inChunk * step;
    startInResult += run.inSelection * selection.step;
    if (run.count > 1) legs.push_back({run.count, selection.stride * step, selection.step});
    step *= layout.chunkShape[dimension];
  }
  if (legs.empty()) legs.emplace_back();
  std::ranges::sort(legs, {}, &CopyLeg::inResult);
  visitScalar(layout.type, [&]<class T>(T fill) {
    std::memcpy(&fill, layout.fill.data(), sizeof(T));
    copyAlong(legs, chunk ? chunk->as<T>().data() + start : &fill, reinterpret_cast<T*>(to) + startInResult);
  });
}

Index numberInFile(const ArrayLayout& layout, std::span<const Run> runs) {
  Index number = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Index chunks = layout.fileShape[i] / layout.chunkShape[i];
    number = number * chunks + runs[i].chunk % chunks;
  }
  return number;
}

/// A chunk may be a whole scan, so with many cores and little memory they take turns.
Index chunksAtOnce(const ArrayLayout& layout) {
  const Index bytes = checkedProduct(layout.chunkShape) * sizeOf(layout.type);
  return std::clamp<Index>((hostMemory() - hostMemoryInUse()) / 4 / bytes, 1, cpu::threadCount());
}

}  // namespace

void readChunks(const Executor& executor, const ArrayLayout& layout, std::span<const Selection> selections,
                std::byte* to) {
  const Index total = chunksTouched(layout, selections);
  if (total > mostChunksRead) {
    throw ParameterError("stride", std::format("it lies in {}, and at most {} are read; read a part of it",
                                               formatCount(total, "chunk"), formatCount(mostChunksRead)));
  }
  std::vector<std::vector<std::vector<Run>>> files;
  files.reserve(selections.size());
  for (std::size_t i = 0; i < selections.size(); ++i)
    files.push_back(runsOf(selections[i], layout.chunkShape[i], layout.fileShape[i]));

  std::counting_semaphore<> turns(chunksAtOnce(layout));
  std::atomic<Index> done = 0;
  const auto readFile = [&](const std::string& name, const std::vector<std::vector<Run>>& chunks) {
    const ChunkFile file(layout, name);
    cpu::forChunks(executor, combinationsOf(chunks), 1, [&](Index number, Index /*end*/) {
      turns.acquire();
      const std::shared_ptr<void> turn(nullptr, [&](void* /*none*/) { turns.release(); });
      executor.report("Reading", done++, total);
      const std::vector<Run> runs = combination(chunks, number);
      placeChunk(layout, selections, runs, file.chunk(numberInFile(layout, runs)), to);
    });
  };
  cpu::forChunks(executor, combinationsOf(files), 1, [&](Index number, Index /*end*/) {
    const std::vector<std::vector<Run>> chunks = combination(files, number);
    Sizes place;
    for (std::size_t i = 0; i < chunks.size(); ++i)
      place.push_back(chunks[i].front().chunk * layout.chunkShape[i] / layout.fileShape[i]);
    const std::string name = layout.fileName(place);
    naming(std::format("{} {}", layout.shardIndex ? "shard" : "chunk", name),
           [&] { readFile(name, chunks); });
  });
}

}  // namespace warplens::io::zarr
