#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"

class QLabel;

namespace warplens::widgets {
class RowsView;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Feeds a RowsView from a table that stays on the device.
class RowsPanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  explicit RowsPanel(Session& session);

  /// `endsInClusters` gives the last column's labels their colours.
  void setTable(const QString& title, Table table, bool endsInClusters);

  /// The chosen rows, if there are any.
  void copy() const override;

 private:
  void fetchPage();

  QString title_;
  Table table_;
  bool endsInClusters_ = false;
  QLabel* heading_;
  QLabel* size_;
  widgets::RowsView* view_;
  Channel channel_;
};

}  // namespace warplens::gui
