#pragma once

#include "app/gui/work/session.hpp"
#include "widgets/chrome/view_panel.hpp"

class QComboBox;

namespace warplens::widgets {
class HistogramPlot;
class Legend;
}  // namespace warplens::widgets

namespace warplens::gui {

/// Draws a histogram step. Panning and zooming change that step's range, so the bins follow the mouse.
class HistogramPanel : public widgets::ViewPanel {
  Q_OBJECT

 public:
  /// Takes over `plot`.
  HistogramPanel(Session& session, const project::Step& step, widgets::HistogramPlot* plot);

 private:
  QComboBox* makeColumnBox(const Table& table);
  void showResult();
  void showRemarks();
  void followNavigation();

  Session* session_;
  StepId step_;
  bool ofVolume_;
  widgets::HistogramPlot* plot_;
  widgets::Legend* remarks_;
  /// The range that the last pan or zoom asked for.
  Json navigatedTo_;
};

}  // namespace warplens::gui
