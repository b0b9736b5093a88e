#pragma once

#include "app/gui/details/detail_page.hpp"

class QCheckBox;

namespace warplens::widgets {
class RowsView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// It feeds a RowsView from a table that stays in the engine.
class RowsPage : public DetailPage {
  Q_OBJECT

 public:
  /// Takes data, whose selection it shows too, or a step whose main output is a table. Choosing the rows of
  /// objects selects them.
  RowsPage(const QString& title, Workspace& workspace, NodeId id);

  /// The chosen rows reach the clipboard once they are fetched.
  bool copy() override;
  /// The categories of this column get the colours that they have in a plot.
  void setColoredColumn(const std::string& column);

 signals:
  void rowActivated(warplens::Index row);

 protected:
  void refresh() override;

 private:
  struct Order {
    std::string column;
    bool descending = false;
    /// It is of the values that it sorts.
    model::Key key = 0;

    bool operator==(const Order&) const = default;
  };

  void followTable();
  void linkToObjects();
  void linkToGroups(NodeId grouper);
  void showMenu(int column, int row, QPoint global);
  void revealSelection();
  void sortBy(int column);
  /// Gives nothing if there is no such column any more.
  [[nodiscard]] std::optional<model::Key> keyOf(const std::string& column) const;
  void fetchPage();
  void showPage(model::RowPage rows, const Order& order);
  [[nodiscard]] bool isFiltered() const;
  [[nodiscard]] model::RowList list() const;
  [[nodiscard]] model::ChosenRowsQuery chosenRows(model::ChosenRowsQuery::Form form) const;

  Workspace* workspace_;
  NodeId id_;
  /// It is null for a step.
  LiveTable* table_;
  Order wanted_;
  Order asked_;
  Order sorted_;
  /// The engine knows the sorted rows by this.
  std::optional<model::Key> orderKey_;
  QCheckBox* onlySelected_;
  widgets::RowsView* view_;
  Channel sorting_;
  Channel fetching_;
  Channel revealing_;
  Channel choosing_;
  Channel copying_;
  /// It is the condition that choosing rows last made.
  std::string chosen_;
  bool isOfObjects_ = false;
  std::string coloredColumn_;
};

}  // namespace warplens::gui
