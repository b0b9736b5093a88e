// Bytes in and out through Arrow, with gzip, progress and cancelling.
#pragma once

#include <arrow/io/interfaces.h>
#include <arrow/result.h>

#include <filesystem>
#include <string_view>

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"

namespace warplens::io {

/// Enough to hide the cost of a call, and little enough to stop promptly.
inline constexpr Index bytesPerStep = Index{8} << 20;

/// The step for work in which every thread holds a block, since a batch job may have many cores and little
/// memory.
Index bytesPerThread();

void orThrow(const arrow::Status& status);

template <class T>
T orThrow(arrow::Result<T> result) {
  orThrow(result.status());
  return std::move(result).ValueUnsafe();
}

/// A name that ends in .gz is unpacked on the way in, and packed on the way out.
std::shared_ptr<arrow::io::InputStream> openInput(const std::filesystem::path& path);
/// Only the first rank opens the file. What the others write is dropped.
std::shared_ptr<arrow::io::OutputStream> openOutput(const Executor& executor,
                                                    const std::filesystem::path& path);

/// The first also takes zlib's streams.
enum class Packing : std::uint8_t { gzip, bzip2 };

/// The rest of `packed`, unpacked.
std::shared_ptr<arrow::io::InputStream> unpacked(const std::shared_ptr<arrow::io::InputStream>& packed,
                                                 Packing packing);

/// Unlike Arrow's `Advance`, this holds little of what it passes, and can be stopped.
void skipBytes(const Executor& executor, arrow::io::InputStream& input, Index bytes);

/// Writes the stored numbers of all ranks, which are on the host or on the executor's device.
void writeNumbers(const Executor& executor, arrow::io::OutputStream& output, const Array& array);

/// A whole file of such numbers.
void writeAfterHeader(const Executor& executor, const std::filesystem::path& path, std::string_view header,
                      const Array& array, std::string_view trailer = {});

}  // namespace warplens::io
