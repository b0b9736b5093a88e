#pragma once

#include <QAbstractTableModel>

#include "app/model/queries/table_queries.hpp"

namespace warplens::widgets {

struct Page : model::RowPage {
  /// It is -1 for none.
  int sortColumn = -1;
  bool descending = false;
  /// No one typed the further digits of its floats, and its integers are neither ids nor years.
  bool isMeasured = false;
  /// A plot is coloured by this column, so its categories have their colours here too.
  std::string coloredColumn;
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
