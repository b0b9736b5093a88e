#pragma once

#include "app/gui/jobs/coarseness.hpp"
#include "app/gui/plots/selector.hpp"
#include "app/gui/session/workspace.hpp"
#include "app/gui/support/restorable.hpp"
#include "widgets/chrome/view_panel.hpp"
#include "widgets/plots/scatter_plot.hpp"

class QComboBox;

namespace warplens::gui {

/// Two columns against each other, recomputed from every row at each pan and zoom.
class ScatterPanel : public widgets::ViewPanel, public Restorable {
  Q_OBJECT

 public:
  ScatterPanel(Workspace& workspace, Selector& selector, const std::string& x, const std::string& y);

  void setColumns(const std::string& x, const std::string& y);
  [[nodiscard]] QString title() const override;
  void showTrend();
  [[nodiscard]] bool plots(const std::string& x, const std::string& y) const;
  /// Empty for none.
  void setColor(const std::string& column);
  [[nodiscard]] const std::string& color() const { return color_; }

  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

 signals:
  void colorChanged();

 private:
  /// It has the name and the key of each column that is plotted: x, y and the colour.
  using Drawn = std::array<std::pair<std::string, model::Key>, 3>;

  void addControls();
  void link(Selector& selector);
  [[nodiscard]] std::string conditionWithin(const widgets::Region& region) const;
  /// Fills the lists, and redraws if a plotted column has changed.
  void followColumns();
  /// Both ask for a picture that brings its own ranges. The first drops any that is under way.
  void refit();
  void fit();
  void refresh();
  void showAnswer(model::ScatterAnswer answer, bool isFitted);
  [[nodiscard]] Drawn drawn() const;
  /// Gives what the analysis that made a plotted column says about reading it.
  [[nodiscard]] std::string noteOnAxes() const;
  void describeRowAt(QPointF pixel);
  void showWarning();

  Workspace* workspace_;
  LiveTable* table_;
  /// The columns asked for. While one is not in the table, another stands in.
  std::string x_;
  std::string y_;
  std::string color_;
  /// The next picture is to bring its own ranges.
  bool fitting_ = true;
  /// The user has chosen the ranges.
  bool navigated_ = false;
  /// Those of a restored state, until its columns have come.
  std::optional<std::array<double, 4>> awaitedRanges_;
  /// The last drawing was cancelled.
  bool cancelled_ = false;
  std::optional<Drawn> asked_;
  /// It has no pictures, which the plot has taken.
  std::optional<model::ScatterAnswer> shown_;
  /// The engine does not send this again while the key stays the same.
  QImage backdrop_;
  std::optional<model::Key> backdropKey_;
  QComboBox* xBox_;
  QComboBox* yBox_;
  QComboBox* colorBox_;
  QAction* logX_ = nullptr;
  QAction* logY_ = nullptr;
  QAction* lines_ = nullptr;
  QAction* spansAll_ = nullptr;
  QAction* trend_ = nullptr;
  widgets::ScatterPlot* plot_;
  widgets::Legend* legend_;
  widgets::Brush* brush_ = nullptr;

  Coarseness coarseness_;
  Channel drawing_;
  Channel hovering_;
};

}  // namespace warplens::gui
