#pragma once

#include <arrow/type_fwd.h>

#include <span>

#include "app/io/basics/values.hpp"

namespace warplens::io {

/// One column's cells in one block. Plain numbers and times are converted at once, so their text need not be
/// kept.
struct Piece {
  /// Int64, float64 or timestamps; null unless every cell is plainly such a value or missing.
  std::shared_ptr<arrow::Array> numbers;
  /// Large strings, or int32 tickets of the column's pool; null if the numbers have a value.
  std::shared_ptr<arrow::Array> texts;
  /// It has a boolean for each of those texts.
  std::shared_ptr<arrow::Array> quoted;
  /// Of the numbers with a point, one that a decimal comma could not explain, if it is easy to find.
  std::string witness;
  /// Some cell among the numbers is empty.
  bool hasBlank = false;

  /// It has no texts yet.
  static Piece convert(std::span<const std::string_view> cells, const Notation& notation);

  [[nodiscard]] bool hasValue() const;
};

/// Whether the first value among the cells is a word, a code or a date. Those repeat or stay text, so they
/// are worth pooling, unlike numbers and times in a notation of their own.
bool startsWithWord(std::span<const std::string_view> cells, const Notation& notation);

std::shared_ptr<arrow::Array> stringArrayOf(std::span<const std::string_view> cells);

}  // namespace warplens::io
