#include "app/io/stream.hpp"

#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

#include <algorithm>
#include <atomic>
#include <format>

#include "compute/backend/cpu.hpp"
#include "compute/core/error.hpp"
#include "compute/core/format.hpp"

namespace warplens::io {
namespace {

constexpr Index bytesPerStep = Index{8} << 20;

/// A codec must outlive its streams, and makes a separate state for each.
arrow::util::Codec* gzip() {
  constexpr int fastLevel = 1;
  static const auto codec = orThrow(arrow::util::Codec::Create(arrow::Compression::GZIP, fastLevel));
  return codec.get();
}

}  // namespace

void orThrow(const arrow::Status& status) {
  if (status.ok()) return;
  if (status.IsCancelled()) throw Cancelled{};
  // For a failed system call the detail has the cause, and the message only names the call.
  const std::string detail = status.detail() ? status.detail()->ToString() : "";
  const std::size_t cause = detail.find("] ");
  throw Error(cause != std::string::npos ? detail.substr(cause + 2) : status.message());
}

bool hasExtension(const std::filesystem::path& path, std::string_view extension) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  return name.ends_with(extension);
}

std::shared_ptr<arrow::io::InputStream> openInput(const std::filesystem::path& path) {
  auto file = orThrow(arrow::io::ReadableFile::Open(path));
  if (!hasExtension(path, ".gz")) return file;
  return orThrow(arrow::io::CompressedInputStream::Make(gzip(), file));
}

std::shared_ptr<arrow::io::OutputStream> openOutput(const std::filesystem::path& path) {
  auto file = orThrow(arrow::io::FileOutputStream::Open(path));
  if (!hasExtension(path, ".gz")) return file;
  return orThrow(arrow::io::CompressedOutputStream::Make(gzip(), file));
}

Index checkedByteCount(std::span<const Index> sizes, ScalarType type, const std::filesystem::path& path,
                       bool compressed) {
  constexpr Index bestDeflateRatio = 1032;
  const auto fileSize = static_cast<Index>(std::filesystem::file_size(path));
  Index bytes = sizeOf(type);
  for (const Index size : sizes) {
    if (size < 0 || __builtin_mul_overflow(bytes, size, &bytes))
      throw Error("the header gives impossible sizes");
  }
  if (bytes / (compressed ? bestDeflateRatio : 1) > fileSize) {
    throw Error(
        std::format("the header promises {} of data, but the file has only {}: it is cut short or damaged",
                    formatBytes(bytes), formatBytes(fileSize)));
  }
  return bytes;
}

Buffer<std::byte> readNumbers(const Executor& executor, arrow::io::InputStream& input, Index bytes,
                              ScalarType type, bool swapBytes) {
  auto buffer = hostBuffer<std::byte>(bytes);
  std::atomic<Index> done = 0;
  const auto readPiece = [&](Index begin, Index end, const auto& read) {
    executor.report("Reading", done.fetch_add(end - begin), bytes);
    if (orThrow(read(end - begin, buffer.data() + begin)) < end - begin)
      throw Error("the file is cut short: it ends within the data");
    for (Index at = begin, width = sizeOf(type); swapBytes && at < end; at += width)
      std::reverse(buffer.data() + at, buffer.data() + at + width);
  };
  if (auto* file = dynamic_cast<arrow::io::RandomAccessFile*>(&input)) {
    const Index start = orThrow(file->Tell());
    cpu::forChunks(executor, bytes, bytesPerStep, [&](Index begin, Index end) {
      readPiece(begin, end, [&](Index wanted, void* to) { return file->ReadAt(start + begin, wanted, to); });
    });
    return buffer;
  }
  for (Index begin = 0; begin < bytes; begin += bytesPerStep) {
    readPiece(begin, std::min(bytes, begin + bytesPerStep),
              [&](Index wanted, void* to) { return input.Read(wanted, to); });
  }
  return buffer;
}

void writeNumbers(const Executor& executor, arrow::io::OutputStream& output, const Array& array) {
  const Buffer<std::byte>& bytes = array.bytes();
  for (Index done = 0; done < bytes.size(); done += bytesPerStep) {
    executor.report("Writing", done, bytes.size());
    const auto piece = executor.download(bytes.data() + done, std::min(bytesPerStep, bytes.size() - done));
    orThrow(output.Write(piece.data(), std::ssize(piece)));
  }
}

}  // namespace warplens::io
