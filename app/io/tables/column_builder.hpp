#pragma once

#include <arrow/type_fwd.h>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// Makes a column from Arrow's chunks as they are decoded, so that the table is never held twice.
class ColumnBuilder {
 public:
  /// The executor must outlive it.
  static std::unique_ptr<ColumnBuilder> make(const Executor& executor,
                                             const std::shared_ptr<arrow::DataType>& type, Index rows);
  virtual ~ColumnBuilder() = default;

  /// Any thread may call it, in any order, until each row has been placed once.
  virtual void place(Index firstRow, const std::shared_ptr<arrow::Array>& chunk) = 0;
  /// Gives an unnamed column on the host. It is collective.
  virtual Column finish() = 0;
};

/// Whether a column of that type becomes numbers, truths or times with no look at its text.
bool isFixedWidth(const std::shared_ptr<arrow::DataType>& type);

}  // namespace warplens::io
