#pragma once

#include "app/gui/views/restorable.hpp"
#include "app/gui/views/selector.hpp"
#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"

class QCheckBox;
class QComboBox;

namespace warplens::widgets {
class HistogramPlot;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Draws a histogram step. Panning and zooming change that step's range, so the bins follow the mouse.
class HistogramPanel : public widgets::ViewPanel, public Restorable {
  Q_OBJECT

 public:
  /// Takes over `plot`. A volume has no selector.
  HistogramPanel(Session& session, StepId step, widgets::HistogramPlot* plot, Selector* selector = nullptr);

  [[nodiscard]] QString title() const override;
  [[nodiscard]] StepId step() const { return step_; }
  [[nodiscard]] Json state() const override;
  void restore(const Json& state) override;

  /// Stops following the session, whose step is about to go.
  void detach();

 private:
  void link(Selector& selector);
  QComboBox* makeColumnBox();
  [[nodiscard]] const project::HistogramPicture& counted() const;
  /// Counts the selected rows into the step's bins, and then shows both.
  void refresh();
  void showCounts(std::shared_ptr<const project::Result> result, const SplitCounts& selected);
  void showWarning();
  void followNavigation();

  Session* session_;
  StepId step_;
  /// Null for a volume.
  LiveTable* table_;
  widgets::HistogramPlot* plot_;
  widgets::Legend* legend_;
  QCheckBox* logarithmic_;
  widgets::Brush* brush_ = nullptr;
  std::shared_ptr<const project::Result> shown_;
  /// The range that the last pan or zoom asked for.
  Json navigatedTo_;
  /// The last count of the selection was.
  bool cancelled_ = false;
  Channel channel_;
};

}  // namespace warplens::gui
