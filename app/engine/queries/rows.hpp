#pragma once

#include "app/engine/queries/handlers.hpp"

namespace warplens::engine {

/// The rows of a table as a grid lists them. Sorting and filtering make only a list of row numbers, so the
/// table is never copied.
class ListedRows {
 public:
  ListedRows(const QueryContext& context, const model::RowList& list);

  [[nodiscard]] const Table& table() const { return table_; }
  /// Gives where those rows of the list are in the table.
  [[nodiscard]] std::vector<Index> places(Index first, Index end) const;
  [[nodiscard]] model::RowPage page(Index first, Index count) const;
  /// Gives the selected row's place in the list, if exactly one row is selected.
  [[nodiscard]] std::optional<Index> placeOfOnlySelected() const;

 private:
  const Executor* executor_;
  Table table_;
  /// The size counts the listed rows of all ranks.
  Index size_;
  /// The selection is dropped if only selected rows are listed, since none then needs a highlight.
  std::optional<KeyedSelection> selected_;
  /// The row numbers are null if all rows are listed in the table's order.
  std::shared_ptr<const Buffer<Index>> rows_;
  bool isSorted_ = false;
};

}  // namespace warplens::engine
