#include "app/io/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "app/io/stream.hpp"
#include "compute/backend/cpu.hpp"

namespace warplens::io {
namespace {

/// `flush` is how the block ends, and a negative `windowBits` leaves zlib's wrapping out.
std::vector<std::uint8_t> deflateBlock(std::span<const std::byte> bytes, int windowBits, int flush) {
  constexpr int usualMemory = 8;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, windowBits, usualMemory, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, deflateEnd);
  constexpr std::size_t flushBytes = 16;
  const std::size_t room = deflateBound(&stream, bytes.size()) + flushBytes;
  const auto packed = hostBuffer<std::uint8_t>(static_cast<Index>(room));
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(room);
  deflate(&stream, flush);  // With that much room it cannot fail.
  return {packed.data(), stream.next_out};
}

/// Blocks that end at a whole byte, and that do not refer to each other, can be packed apart and then joined.
// NOLINTNEXTLINE(misc-multiple-inheritance): the bases are Arrow's.
class GzipOutput : public arrow::io::OutputStream {
 public:
  explicit GzipOutput(std::shared_ptr<arrow::io::OutputStream> file) : file_(std::move(file)) {
    constexpr std::array<std::uint8_t, 10> header{0x1F, 0x8B, Z_DEFLATED, 0, 0, 0, 0, 0, 4, 3};
    orThrow(file_->Write(header.data(), header.size()));
  }

  arrow::Status Write(const void* data, std::int64_t size) override {
    const std::size_t enough = 4 * blockBytes * cpu::threadCount();
    for (std::span rest(static_cast<const std::byte*>(data), size); !rest.empty();) {
      const auto taken = rest.first(std::min(rest.size(), enough - pending_.size()));
      pending_.insert(pending_.end(), taken.begin(), taken.end());
      rest = rest.subspan(taken.size());
      if (pending_.size() == enough) packPending();
    }
    size_ += size;
    return arrow::Status::OK();
  }

  arrow::Status Close() override {
    packPending();
    const std::vector<std::uint8_t> last = deflateBlock({}, -MAX_WBITS, Z_FINISH);
    const std::array trailer{static_cast<std::uint32_t>(checksum_), static_cast<std::uint32_t>(size_)};
    orThrow(file_->Write(last.data(), std::ssize(last)));
    orThrow(file_->Write(trailer.data(), sizeof(trailer)));
    return file_->Close();
  }

  [[nodiscard]] bool closed() const override { return file_->closed(); }
  [[nodiscard]] arrow::Result<std::int64_t> Tell() const override { return size_; }

 private:
  static constexpr Index blockBytes = Index{256} << 10;

  struct Block {
    std::vector<std::uint8_t> packed;
    uLong checksum = 0;
    Index size = 0;
  };

  void packPending() {
    std::vector<Block> blocks(divideUp(std::ssize(pending_), blockBytes));
    cpu::forChunks(Executor(Device::cpu), std::ssize(pending_), blockBytes, [&](Index begin, Index end) {
      const auto bytes = std::span(pending_).subspan(begin, end - begin);
      blocks[begin / blockBytes] = {deflateBlock(bytes, -MAX_WBITS, Z_SYNC_FLUSH),
                                    crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()),
                                    end - begin};
    });
    for (const Block& block : blocks) {
      orThrow(file_->Write(block.packed.data(), std::ssize(block.packed)));
      checksum_ = crc32_combine(checksum_, block.checksum, block.size);
    }
    pending_.clear();
  }

  std::shared_ptr<arrow::io::OutputStream> file_;
  std::vector<std::byte> pending_;
  uLong checksum_ = 0;
  Index size_ = 0;
};

}  // namespace

std::vector<std::uint8_t> deflated(std::span<const std::byte> bytes) {
  return deflateBlock(bytes, MAX_WBITS, Z_FINISH);
}

std::shared_ptr<arrow::io::OutputStream> gzipped(std::shared_ptr<arrow::io::OutputStream> file) {
  return std::make_shared<GzipOutput>(std::move(file));
}

}  // namespace warplens::io
