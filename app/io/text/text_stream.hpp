#pragma once

#include <arrow/io/type_fwd.h>
#include <arrow/type_fwd.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace warplens::io {

/// It is text that may be unpacked or rewritten on its way, so that it need never be held whole.
struct TextStream {
  /// Takes what it can off the front of `pending`, and gives what becomes of that. The rest comes again.
  using Rewrite = std::function<std::string(std::string_view& pending, bool isLast)>;

  std::shared_ptr<arrow::io::InputStream> text;
  /// The text comes out of this, whose position so tells how far it has been read.
  std::shared_ptr<arrow::io::RandomAccessFile> stored;

  static TextStream ofFile(const std::filesystem::path& path);
  static TextStream ofBuffer(const std::shared_ptr<arrow::Buffer>& buffer);

  /// Whether the text is stored as it is, and so can be entered anywhere.
  [[nodiscard]] bool isVerbatim() const;

  [[nodiscard]] TextStream rewritten(Rewrite rewrite) const;
  /// `rewrite` is given only whole lines.
  [[nodiscard]] TextStream rewrittenByLines(std::function<std::string(std::string_view)> rewrite) const;
};

}  // namespace warplens::io
