#pragma once

#include <arrow/type_fwd.h>

#include <span>

#include "app/io/basics/values.hpp"

namespace warplens::io {

/// One column's cells in one block. Plain numbers are converted at once, so their text need not be kept.
struct Piece {
  /// Int64 or float64; null unless every cell is a plain number or missing.
  std::shared_ptr<arrow::Array> numbers;
  /// Large strings; null if the numbers have a value.
  std::shared_ptr<arrow::Array> texts;
  /// It has a boolean for each of those texts.
  std::shared_ptr<arrow::Array> quoted;
  /// Of the numbers with a point, one that a decimal comma could not explain, if it is easy to find.
  std::string witness;
  /// Some cell among the numbers is empty.
  bool hasBlank = false;

  static Piece of(std::span<const std::string_view> cells, const Notation& notation, bool asText);
};

std::shared_ptr<arrow::Array> stringArrayOf(std::span<const std::string_view> cells);

}  // namespace warplens::io
