#pragma once

#include "app/gui/details/pages_panel.hpp"

namespace warplens::gui {

class ComparePage;
class RowsPage;
class Selector;

/// Under a table's views: its rows, its summary, a comparison, and the pages of one analysis.
class TableDetails : public PagesPanel {
  Q_OBJECT

 public:
  TableDetails(Workspace& workspace, NodeId source, Selector& selector);

  /// Replaces the pages of the step before, and brings up the first.
  void showStep(std::optional<NodeId> step);
  [[nodiscard]] std::optional<NodeId> step() const { return step_; }
  /// Brings up the comparison of the selection with the rest, or with the other clusters of a column.
  void compareSelection(const std::string& clusters = {});
  void setColoredColumn(const std::string& column);

 signals:
  /// The user wants to see these clusters on the principal components.
  void projectionRequested(warplens::model::NodeId clustering);

 private:
  void addPagesOf(const model::Node& step);

  void takeTemplateFrom(Index row);
  void showWarning();

  Workspace* workspace_;
  NodeId source_;
  Selector* selector_;
  RowsPage* rows_;
  ComparePage* compare_;
  std::optional<NodeId> step_;
};

}  // namespace warplens::gui
