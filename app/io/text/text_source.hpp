#pragma once

#include <arrow/io/type_fwd.h>
#include <arrow/type_fwd.h>

#include <filesystem>

#include "app/io/text/decode.hpp"
#include "app/io/text/layout.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// A text file and its layout. Of a large one, only the top is held, unless the text must first be rewritten.
class TextSource {
 public:
  /// The executor and the options must outlive it.
  TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options);
  /// Of text that is at hand. If that is only the top of the file, its first rows are the table.
  TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options, Decoded text);

  /// Its body may be only the top of the true one.
  [[nodiscard]] const TextLayout& layout() const { return layout_; }

  /// The rows of data, and the one character that separates their fields. They may yet prove not to be UTF-8.
  [[nodiscard]] std::shared_ptr<arrow::io::InputStream> openBody() const;
  [[nodiscard]] char delimiter() const;
  /// About; too few if the file is compressed.
  [[nodiscard]] Index bodyBytes() const;

  [[nodiscard]] bool skipsRagged() const { return options_->skipRagged; }
  /// How much of the file's rows the body has.
  [[nodiscard]] double share() const { return share_; }

  /// Throws for the first line that is not text or is malformed, if there is one. This is slow, so it is
  /// called only on suspicion.
  void rejectFaultyLine();

 private:
  void take(std::string text);
  bool takeTop();
  void takeWhole();
  void keepFirstRows();

  const Executor* executor_;
  std::filesystem::path path_;
  const ReadOptions* options_;
  std::shared_ptr<arrow::Buffer> text_;
  bool whole_ = false;
  double share_ = 1;
  TextLayout layout_;
};

/// Whether a row with the wrong number of fields can go without loss.
bool isFiller(std::string_view row, char delimiter);

}  // namespace warplens::io
