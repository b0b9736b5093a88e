#pragma once

#include <QAbstractTableModel>

#include "compute/core/table.hpp"

namespace warplens::widgets {

/// The few rows of a table that are on the screen.
struct Page {
  /// On the host.
  Table rows;
  Index first = 0;
  /// Of all the rows that can be scrolled to.
  Index total = 0;
  /// Where each row is in the table as it was read, if the rows are sorted or only some.
  std::vector<Index> places;
  /// A flag for each row, if there is a selection.
  std::vector<std::uint8_t> selected;
  /// -1 for none.
  int sortColumn = -1;
  bool descending = false;
  /// No one typed the further digits of its floats, and its integers are neither ids nor years.
  bool isMeasured = false;

  [[nodiscard]] Index placeOf(int row) const { return places.empty() ? first + row : places[row]; }
};

/// Holds one page. Qt's models count rows in an int, and its views keep memory for each one.
class PageModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  void setPage(Page page);
  [[nodiscard]] const Page& page() const { return page_; }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Page page_;
};

}  // namespace warplens::widgets
