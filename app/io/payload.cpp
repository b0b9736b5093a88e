#include "app/io/payload.hpp"

#include <arrow/io/file.h>
#include <arrow/util/float16.h>

#include <algorithm>
#include <format>

#include "app/io/stream.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/cpu.hpp"
#include "compute/core/host_memory.hpp"

namespace warplens::io {

Index checkedProduct(std::span<const Index> factors) {
  Index product = 1;
  for (const Index factor : factors) {
    if (factor < 0 || __builtin_mul_overflow(product, factor, &product))
      throw Error("the header gives impossible sizes");
  }
  return product;
}

void requireRoom(Index promisedBytes, Index fileBytes, bool isDeflated) {
  constexpr Index bestDeflateRatio = 1032;
  if (promisedBytes / (isDeflated ? bestDeflateRatio : 1) <= fileBytes) return;
  throw Error(std::format("the header promises {} of data, but there are only {}: it is cut short or damaged",
                          formatCount(promisedBytes, "byte"), formatCount(std::max<Index>(fileBytes, 0))));
}

Array widenHalves(const Array& halves) {
  const auto* bits = halves.view().typed<std::uint16_t>();
  const auto floats = hostBuffer<float>(halves.size());
  std::transform(bits, bits + halves.size(), floats.data(),
                 [](std::uint16_t half) { return arrow::util::Float16::FromBits(half).ToFloat(); });
  return Array(floats, {}, halves.rescale());
}

Payload::Payload(const Executor& executor, std::shared_ptr<arrow::io::InputStream> input, Index bytes,
                 ScalarType type, bool bigEndian)
    : executor_(&executor),
      input_(std::move(input)),
      file_(dynamic_cast<arrow::io::RandomAccessFile*>(input_.get())),
      start_(orThrow(input_->Tell())),
      width_(sizeOf(type)),
      reversedWidth_(bigEndian ? sizeOf(type) : 1) {
  if (file_ != nullptr) requireRoom(bytes, orThrow(file_->GetSize()) - start_);
}

std::optional<Buffer<std::byte>> Payload::mapIfLarge(Index offset, Index bytes) const {
  const auto* plain = dynamic_cast<const arrow::io::ReadableFile*>(file_);
  if (plain == nullptr || reversedWidth_ > 1 || start_ % width_ != 0 || !crowdsHostMemory(bytes))
    return std::nullopt;
  return mapFile(plain->file_descriptor(), start_ + offset, bytes);
}

void Payload::read(Index offset, Index bytes, std::byte* to) const {
  const auto settle = [&](Index begin, Index end, Index got) {
    if (got < end - begin) throw Error("it is cut short: it ends within the data");
    for (Index at = begin; reversedWidth_ > 1 && at < end; at += reversedWidth_)
      std::reverse(to + at, to + at + reversedWidth_);
  };
  if (file_ != nullptr) {
    cpu::forChunks(*executor_, bytes, bytesPerStep, [&](Index begin, Index end) {
      settle(begin, end, orThrow(file_->ReadAt(start_ + offset + begin, end - begin, to + begin)));
    });
    return;
  }
  skipBytes(*executor_, *input_, start_ + offset - orThrow(input_->Tell()));
  for (Index begin = 0; begin < bytes; begin += bytesPerStep) {
    executor_->checkStop();
    const Index end = std::min(bytes, begin + bytesPerStep);
    settle(begin, end, orThrow(input_->Read(end - begin, to + begin)));
  }
}

}  // namespace warplens::io
