#pragma once

#include "app/gui/details/detail_page.hpp"

class QComboBox;
class QLabel;
class QPushButton;

namespace warplens::widgets {
class GridView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// It ranks the columns by how the selected rows differ from the rest, or any two kept sets of rows.
class ComparePage : public DetailPage {
  Q_OBJECT

 public:
  ComparePage(Workspace& workspace, NodeId table);

  /// Goes back to comparing the selection with the rest. If `clusters` names a column, the rest has only
  /// the rows with a cluster in it.
  void compareSelection(const std::string& clusters);
  [[nodiscard]] QString copiedText() const override;

 protected:
  void refresh() override;

 private:
  /// Gives those of A and B. The first is empty with no selection, and the second for all other rows.
  [[nodiscard]] std::array<std::string, 2> conditions() const;
  /// Gives the condition of the rows that have a cluster. It is empty if there is no such column.
  [[nodiscard]] std::string clusteredRows() const;
  void showSets();
  void showCaption(const QString& text);
  void showComparison(const model::Comparison& comparison);

  LiveTable* table_;
  QComboBox* sideA_;
  QComboBox* sideB_;
  QPushButton* keep_;
  QLabel* caption_;
  widgets::GridView* view_;
  std::vector<model::RowSet> sets_;
  std::string clusterColumn_;
  /// They are the names of the grid's rows.
  std::vector<std::string> columns_;
  bool knowsSets_ = false;
  Channel listing_;
  Channel comparing_;
};

}  // namespace warplens::gui
