#pragma once

#include <QPointer>

#include "app/gui/tabs/data_tab.hpp"
#include "app/gui/tabs/selection_menu.hpp"

class QMenu;

namespace warplens::widgets {
class ViewGrid;
}  // namespace warplens::widgets

namespace warplens::gui {

class TableDetails;
class StepView;
class ScatterPanel;
class SelectionBar;
class Selector;

/// Linked scatter plots, histograms and charts, over the rows and the details of the active analysis.
class TableTab : public DataTab {
  Q_OBJECT

 public:
  TableTab(Workspace& workspace, NodeId source, QWidget* parent);

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 protected:
  /// The view that a state is of, which is added if need be. Null if there can be none.
  virtual widgets::ViewPanel* viewFor(const Json& state);

  void stepAdded(const model::Node& step) override;
  void stepActivated(const model::Node& step) override;
  void stepRemoving(const model::Node& step) override;
  void resultChanged(const model::Node& step, const model::ResultInfo& result) override;

  widgets::ViewPanel* addView(widgets::ViewPanel* panel, int weight) const;
  [[nodiscard]] QMenu& viewMenu() const { return *viewMenu_; }

 private:
  void addMenus(SelectionBar& bar);
  [[nodiscard]] std::vector<std::string> columnsToPlot() const;
  [[nodiscard]] QList<ScatterPanel*> scatters() const;
  ScatterPanel* addScatter(const std::string& x, const std::string& y);
  [[nodiscard]] StepView* viewOf(NodeId step) const;
  void showPair(const std::string& x, const std::string& y);
  void showViewMenu(QWidget* view, const std::string& condition, QPoint global);
  [[nodiscard]] SelectionActions selectionActions();
  void closeView(widgets::ViewPanel* panel);
  void plotPairs(const model::ResultInfo& result);
  void project(NodeId clustering);
  void plotNewColumns(NodeId step);

  Selector* selector_;
  widgets::ViewGrid* grid_;
  QMenu* viewMenu_ = nullptr;
  TableDetails* details_ = nullptr;
  /// The steps whose first result is to change what the scatter plots show.
  std::set<NodeId> awaited_;
  /// Only a change of step recolours the plots, so that a colour which the user chose or saved stays.
  std::optional<NodeId> lastActive_;
  /// It is the plot that a view of pairs adds while its step is shown.
  QPointer<ScatterPanel> pairs_;
};

}  // namespace warplens::gui
