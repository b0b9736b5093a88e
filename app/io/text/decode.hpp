#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/io/text/text_stream.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

struct Decoded {
  std::string text;
  /// How much of the file it stands for.
  double share = 1;
};

/// The file as UTF-8. Throws ParameterError if it is not in `encoding`. Given `enoughBytes`, it may end in
/// the middle of any line after those.
Decoded readDecoded(const Executor& executor, const std::filesystem::path& path,
                    const std::optional<std::string>& encoding, std::optional<Index> enoughBytes = {});

/// Opens the file as UTF-8, which it may yet prove not to be.
TextStream openDecoded(const std::filesystem::path& path, const std::optional<std::string>& encoding);

/// Reads on to the end, and throws ParameterError for the first line that is not text.
void requireText(const Executor& executor, const TextStream& stream);

/// The whole lines within a text's first `bytes`; nothing if it is no longer than that, or they are not text.
std::optional<std::string> readTop(const TextStream& stream, Index bytes);

/// UTF-8 with no zero byte.
bool isText(std::string_view text);

std::string_view withoutByteOrderMark(std::string_view text);

}  // namespace warplens::io
