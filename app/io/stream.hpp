// Bytes in and out through Arrow, with gzip, progress and cancelling.
#pragma once

#include <arrow/io/interfaces.h>
#include <arrow/result.h>

#include <filesystem>
#include <string_view>

#include "compute/backend/executor.hpp"
#include "compute/core/array.hpp"

namespace warplens::io {

void orThrow(const arrow::Status& status);

template <class T>
T orThrow(arrow::Result<T> result) {
  orThrow(result.status());
  return std::move(result).ValueUnsafe();
}

/// Whatever the case of the name.
bool hasExtension(const std::filesystem::path& path, std::string_view extension);

/// A name that ends in .gz is unpacked on the way in, and packed on the way out.
std::shared_ptr<arrow::io::InputStream> openInput(const std::filesystem::path& path);
std::shared_ptr<arrow::io::OutputStream> openOutput(const std::filesystem::path& path);

/// The bytes that a header's sizes come to. Throws Error if a file of this size cannot hold them, so that
/// nothing is allocated on a damaged header's word.
Index checkedByteCount(std::span<const Index> sizes, ScalarType type, const std::filesystem::path& path,
                       bool compressed);

/// Reads exactly `bytes` bytes of numbers, and puts them in this machine's byte order. A plain file is read
/// on all cores, and has no position afterward.
Buffer<std::byte> readNumbers(const Executor& executor, arrow::io::InputStream& input, Index bytes,
                              ScalarType type, bool swapBytes);

/// Writes the stored numbers of an array on the host or on the executor's device.
void writeNumbers(const Executor& executor, arrow::io::OutputStream& output, const Array& array);

}  // namespace warplens::io
