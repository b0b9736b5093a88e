#include "app/gui/views/volume_tab.hpp"

#include <QSplitter>

#include "app/gui/views/histogram_panel.hpp"
#include "app/gui/views/slice_panel.hpp"
#include "widgets/plots/threshold_plot.hpp"

namespace warplens::gui {

VolumeTab::VolumeTab(Session& session, SourceId source) : DataTab(session, source) {
  const OpenSource& opened = session.source(source);
  const auto& volume = std::get<Volume>(opened.data());
  for (const widgets::SliceLayout& layout : widgets::layOutSlices(volume.geometry)) {
    slices_.push_back(makeView<SlicePanel>(volume, opened.contrast, layout));
  }
  QSplitter* side = split(Qt::Vertical, {slices_[1], slices_[2]}, {1, 1});
  rows_ = split(Qt::Vertical, {split(Qt::Horizontal, {slices_[0], side}, {58, 42})}, {1});
  addContent(rows_, 1);
}

void VolumeTab::stepAdded(const project::Step& step) {
  if (step.analysis != "histogram") return;
  plot_ = new widgets::ThresholdPlot;
  connect(plot_, &widgets::ThresholdPlot::thresholdsDragged, this, &VolumeTab::setThresholds);
  rows_->addWidget(makeView<HistogramPanel>(step.id, plot_));
  rows_->setSizes({7200, 2800});
}

void VolumeTab::statusChanged(const project::Step& step) {
  if (step.analysis != "hysteresis") return;
  for (SlicePanel* slice : slices_) slice->setWarning(session().state(step.id).warning());
  const Json& low = step.parameters["low"];
  const Json& high = step.parameters["high"];
  if (low.is_number() && high.is_number()) plot_->setThresholds({low, high});
}

void VolumeTab::resultChanged(const project::Step& step, const project::Result& result) {
  if (const auto* mask = std::get_if<Volume>(&result.output)) {
    for (SlicePanel* slice : slices_) slice->setMask(*mask, step.parameters["mode"] == "classify");
  }
}

void VolumeTab::setThresholds(Interval thresholds) {
  session().setParameters(session().chooseAnalysis(source(), "hysteresis"),
                          {{"low", thresholds.low}, {"high", thresholds.high}});
}

}  // namespace warplens::gui
