#include "app/io/stream.hpp"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>

#include <algorithm>

#include "app/io/basics/names.hpp"
#include "app/io/funnel.hpp"
#include "app/io/gzip.hpp"
#include "base/error.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/backend/pipeline.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {
namespace {

/// A codec must outlive its streams, and makes a separate state for each.
arrow::util::Codec* codecFor(Packing packing) {
  static const auto gzip = orThrow(arrow::util::Codec::Create(arrow::Compression::GZIP));
  static const auto bzip2 = orThrow(arrow::util::Codec::Create(arrow::Compression::BZ2));
  return (packing == Packing::gzip ? gzip : bzip2).get();
}

/// `before` and `total` are for the progress.
void writeBytes(const Executor& executor, arrow::io::OutputStream& output, const Buffer<std::byte>& bytes,
                Index before, Index total) {
  // A piece comes from the device while the one before it is written.
  constexpr Index atOnce = 3;
  const Index step = std::min(bytesPerStep, bytes.size());
  const auto pieces = hostBuffer<std::byte>(atOnce * step);
  cpu::runPipeline(executor, divideUp(bytes.size(), bytesPerStep), atOnce, [&](Index number) {
    executor.report("Writing", before + number * step, total);
    std::byte* const piece = pieces.data() + number % atOnce * step;
    const Index size = std::min(step, bytes.size() - number * step);
    executor.copy(piece, bytes.data() + number * step, size);
    return [&output, piece, size] { return [&output, piece, size] { orThrow(output.Write(piece, size)); }; };
  });
}

}  // namespace

Index bytesPerThread() {
  return std::min(bytesPerStep, (hostMemory() - hostMemoryInUse()) / 4 / cpu::threadCount());
}

void orThrow(const arrow::Status& status) {
  if (status.ok()) return;
  if (status.IsCancelled()) throw Cancelled{};
  // For a failed system call the detail has the cause, and the message only names the call.
  const std::string detail = status.detail() ? status.detail()->ToString() : "";
  const std::size_t cause = detail.find("] ");
  throw Error(cause != std::string::npos ? detail.substr(cause + 2) : status.message());
}

std::shared_ptr<arrow::io::InputStream> openInput(const std::filesystem::path& path) {
  const std::shared_ptr<arrow::io::InputStream> file = orThrow(arrow::io::ReadableFile::Open(path));
  return hasExtension(path, ".gz") ? unpacked(file, Packing::gzip) : file;
}

std::shared_ptr<arrow::io::OutputStream> openOutput(const Executor& executor,
                                                    const std::filesystem::path& path) {
  if (!executor.shards().isFirst()) return std::make_shared<arrow::io::MockOutputStream>();
  auto file = orThrow(arrow::io::FileOutputStream::Open(path));
  return hasExtension(path, ".gz") ? gzipped(file) : file;
}

std::shared_ptr<arrow::io::InputStream> unpacked(const std::shared_ptr<arrow::io::InputStream>& packed,
                                                 Packing packing) {
  return orThrow(arrow::io::CompressedInputStream::Make(codecFor(packing), packed));
}

void skipBytes(const Executor& executor, arrow::io::InputStream& input, Index bytes) {
  if (auto* file = dynamic_cast<arrow::io::RandomAccessFile*>(&input)) {
    const Index position = orThrow(file->Tell());
    orThrow(file->Seek(position + std::min(bytes, orThrow(file->GetSize()) - position)));
    return;
  }
  for (Index passed = 1; bytes > 0 && passed > 0; bytes -= passed) {
    executor.checkStop();
    passed = orThrow(input.Read(std::min(bytes, bytesPerStep)))->size();
  }
}

void writeNumbers(const Executor& executor, arrow::io::OutputStream& output, const Array& array) {
  const Index total = executor.shards().sum(array.bytes().size());
  for (const Range range : piecesForFirst(executor.shards(), total, 1))
    writeBytes(executor, output, fetchRange(executor, array.bytes(), range), range.begin, total);
}

void writeAfterHeader(const Executor& executor, const std::filesystem::path& path, std::string_view header,
                      const Array& array, std::string_view trailer) {
  const auto output = openOutput(executor, path);
  orThrow(output->Write(header));
  writeNumbers(executor, *output, array);
  if (!trailer.empty()) orThrow(output->Write(trailer));
  orThrow(output->Close());
}

}  // namespace warplens::io
