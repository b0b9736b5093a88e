#pragma once

#include <arrow/type_fwd.h>

#include <filesystem>

#include "app/io/basics/records.hpp"
#include "app/io/text/decode.hpp"
#include "app/io/text/layout.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::io {

/// A text file and its layout. Of a large one, only the top is held.
class TextSource {
 public:
  /// The executor and the options must outlive it.
  TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options);
  /// Of text that is at hand. If that is only the top of the file, its first rows are the table.
  TextSource(const Executor& executor, std::filesystem::path path, const ReadOptions& options, Decoded text);

  /// Its body may be only the top of the true one.
  [[nodiscard]] const TextLayout& layout() const { return layout_; }

  /// The rows of data, and the one character that separates their fields. They may yet prove not to be UTF-8.
  [[nodiscard]] TextStream openBody() const;
  [[nodiscard]] char delimiter() const;

  [[nodiscard]] bool skipsRagged() const { return options_->skipRagged; }
  /// How much of the file's rows the body has.
  [[nodiscard]] double share() const { return share_; }

  /// Throws for the first line that is not text or is malformed, if there is one. This is slow, so it is
  /// called only on suspicion. It is collective.
  void rejectFaultyLine() const;

 private:
  void take(std::string text);
  bool takeTop();
  void takeWhole();
  void keepFirstRows();
  /// Gives the rows of data with the delimiter that they have in the file.
  [[nodiscard]] TextStream openRows() const;
  void rejectFaultyRecord() const;
  void requireSound(const Record& record) const;

  const Executor* executor_;
  std::filesystem::path path_;
  const ReadOptions* options_;
  std::shared_ptr<arrow::Buffer> text_;
  bool whole_ = false;
  bool escapesQuotes_ = false;
  double share_ = 1;
  TextLayout layout_;
};

/// Whether a row with the wrong number of fields can go without loss.
bool isFiller(std::string_view row, char delimiter);

}  // namespace warplens::io
