// Deflate on all cores.
#pragma once

#include <arrow/io/interfaces.h>

#include <span>
#include <vector>

namespace warplens::io {

/// Gives zlib's stream of those bytes, as TIFF holds it.
std::vector<std::uint8_t> deflated(std::span<const std::byte> bytes);

/// What is written to the result goes to `file` as gzip. It is one member, since some readers stop after the
/// first.
std::shared_ptr<arrow::io::OutputStream> gzipped(std::shared_ptr<arrow::io::OutputStream> file);

}  // namespace warplens::io
