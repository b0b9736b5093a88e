#include "app/io/text/text_stream.hpp"

#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/io/transform.h>

#include "app/io/basics/names.hpp"
#include "app/io/stream.hpp"

namespace warplens::io {

TextStream TextStream::ofFile(const std::filesystem::path& path) {
  const std::shared_ptr<arrow::io::RandomAccessFile> file = orThrow(arrow::io::ReadableFile::Open(path));
  return {hasExtension(path, ".gz") ? unpacked(file, Packing::gzip) : file, file};
}

TextStream TextStream::ofBuffer(const std::shared_ptr<arrow::Buffer>& buffer) {
  const auto reader = std::make_shared<arrow::io::BufferReader>(buffer);
  return {reader, reader};
}

bool TextStream::isVerbatim() const {
  return text == stored;
}

TextStream TextStream::rewritten(Rewrite rewrite) const {
  // Arrow tells of the end by an empty piece.
  auto transform = [rewrite = std::move(rewrite),
                    held = std::string()](const std::shared_ptr<arrow::Buffer>& piece) mutable {
    requireHostMemory(2 * std::ssize(held));
    held += std::string_view(*piece);
    std::string_view pending = held;
    std::string result = rewrite(pending, piece->size() == 0);
    held.erase(0, held.size() - pending.size());
    return arrow::Buffer::FromString(std::move(result));
  };
  return {std::make_shared<arrow::io::TransformInputStream>(text, std::move(transform)), stored};
}

TextStream TextStream::rewrittenByLines(std::function<std::string(std::string_view)> rewrite) const {
  return rewritten([rewrite = std::move(rewrite)](std::string_view& pending, bool isLast) {
    const std::string_view lines = isLast ? pending : pending.substr(0, pending.rfind('\n') + 1);
    pending.remove_prefix(lines.size());
    return rewrite(lines);
  });
}

}  // namespace warplens::io
