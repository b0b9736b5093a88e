#pragma once

#include "app/gui/details/detail_page.hpp"

class QComboBox;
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

  /// Goes back to comparing the selection with the rest.
  void compareSelection();
  [[nodiscard]] QString copiedText() const override;

 protected:
  void refresh() override;

 private:
  /// Gives those of A and B. The first is empty with no selection, and the second for all other rows.
  [[nodiscard]] std::array<std::string, 2> conditions() const;
  void showSets(const std::vector<model::RowSet>& sets);
  void showComparison(const model::Comparison& comparison);

  LiveTable* table_;
  QComboBox* sideA_;
  QComboBox* sideB_;
  QPushButton* keep_;
  widgets::GridView* view_;
  /// They are the names of the grid's rows.
  std::vector<std::string> columns_;
  bool knowsSets_ = false;
  Channel listing_;
  Channel comparing_;
};

}  // namespace warplens::gui
