#pragma once

#include <QPointer>

#include "app/gui/views/data_tab.hpp"

class QMenu;

namespace warplens::widgets {
class ViewGrid;
}  // namespace warplens::widgets

namespace warplens::gui {

class DetailsPanel;
class HistogramPanel;
class ScatterPanel;
class SelectionBar;
class Selector;

/// Linked scatter plots and histograms, over the rows and the details of the active analysis.
class TableTab : public DataTab {
  Q_OBJECT

 public:
  TableTab(Session& session, SourceId source, QWidget* parent);

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 protected:
  /// The view that a state is of, which is added if need be. Null if there can be none.
  virtual widgets::ViewPanel* viewFor(const Json& state);

  void stepAdded(const project::Step& step) override;
  void stepActivated(const project::Step& step) override;
  void stepRemoving(const project::Step& step) override;
  void resultChanged(const project::Step& step, const project::Result& result) override;

  widgets::ViewPanel* addView(widgets::ViewPanel* panel, int weight) const;
  [[nodiscard]] QMenu& viewMenu() const { return *viewMenu_; }

 private:
  void addMenus(SelectionBar& bar);
  [[nodiscard]] std::vector<std::string> columnsToPlot() const;
  [[nodiscard]] QList<ScatterPanel*> scatters() const;
  ScatterPanel* addScatter(const std::string& x, const std::string& y);
  [[nodiscard]] HistogramPanel* histogramOf(StepId step) const;
  void closeView(widgets::ViewPanel* panel);
  void plotPairs(const project::Result& dedup);
  void project(StepId clustering);
  void plotComponents(StepId pca);

  Selector* selector_;
  widgets::ViewGrid* grid_;
  QMenu* viewMenu_ = nullptr;
  DetailsPanel* details_ = nullptr;
  /// The steps whose first result is to change what the scatter plots show.
  std::set<StepId> awaited_;
  /// Id against id, while dedup is the analysis shown.
  QPointer<ScatterPanel> pairs_;
};

}  // namespace warplens::gui
