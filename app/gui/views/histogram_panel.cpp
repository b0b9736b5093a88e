#include "app/gui/views/histogram_panel.hpp"

#include <QCheckBox>

#include "app/project/positions.hpp"
#include "compute/core/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/legend.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {

using widgets::toQt;

HistogramPanel::HistogramPanel(Session& session, const project::Step& step, widgets::HistogramPlot* plot)
    : ViewPanel(tr("Histogram")),
      session_(&session),
      step_(step.id),
      ofVolume_(kindOf(session.source(step.source).data()) == DataKind::volume),
      plot_(plot),
      remarks_(new widgets::Legend) {
  if (ofVolume_) {
    addControl(widgets::plainLabel(tr("Histogram"), "heading"));
    addControl(widgets::wrappingLabel(tr("Drag the two thresholds"), "muted"), 1);
  } else {
    addControl(makeColumnBox(std::get<Table>(session.source(step.source).data())), 1);
  }
  auto* logarithmic = new QCheckBox(tr("Log"));
  logarithmic->setToolTip(tr("Show the counts on a logarithmic scale"));
  connect(logarithmic, &QCheckBox::toggled, plot_, &widgets::HistogramPlot::setLogarithmic);
  logarithmic->setChecked(ofVolume_);  // The background of a scan would dwarf the rest.
  addControl(logarithmic);
  addToPicture(plot_, 1);
  addToPicture(remarks_);

  connect(plot_, &widgets::Plot::navigated, this, &HistogramPanel::followNavigation);
  connect(plot_, &widgets::Plot::resetRequested, this, [this] {
    plot_->showAllBins();
    session_->setParameters(step_, {{"range", nullptr}});
  });
  if (!ofVolume_) connect(plot_, &QCustomPlot::mousePress, this, [this] { session_->activate(step_); });
  connect(session_, &Session::statusChanged, this, [this](StepId id) {
    if (id == step_) showRemarks();
  });
  connect(session_, &Session::resultChanged, this, [this](StepId id) {
    if (id == step_) showResult();
  });
}

QComboBox* HistogramPanel::makeColumnBox(const Table& table) {
  QComboBox* box = widgets::compactComboBox(tr("Histogram's column"), widgets::columnNames(table));
  const auto follow = [this, box](StepId id) {
    if (id == step_)
      box->setCurrentText(toQt(project::spell(session_->document().at(id).parameters["column"])));
  };
  follow(step_);
  connect(session_, &Session::parametersChanged, this, follow);
  connect(box, &QComboBox::textActivated, this, [this](const QString& name) {
    session_->setParameters(step_, {{"column", name.toStdString()}});
    session_->activate(step_);
  });
  return box;
}

void HistogramPanel::followNavigation() {
  if (plot_->histogram().counts.empty() || plot_->axis().kind == ColumnKind::text) return;
  const Interval range = widgets::Plot::rangeOf(plot_->xAxis);
  const double precision = range.width() / 1000;
  const auto spell = [&](double end) {
    return project::spellPosition(plot_->axis().kind, roundToPrecision(end, precision));
  };
  navigatedTo_ = Json::array({spell(range.low), spell(range.high)});
  session_->setParameters(step_, {{"range", navigatedTo_}});
}

void HistogramPanel::showResult() {
  const auto& picture = std::get<project::HistogramPicture>(session_->state(step_).result->picture);
  const QString counted = ofVolume_ ? tr("Voxels") : tr("Rows");
  plot_->setHistogram(picture.histogram, widgets::Axis::of(picture.column),
                      picture.cumulative ? tr("%1 so far").arg(counted) : counted);
  // While the user steers the axis, the bins follow it; otherwise it follows the bins.
  const Json& range = session_->document().at(step_).parameters["range"];
  if (range.is_null() || range != navigatedTo_) plot_->showAllBins();
}

void HistogramPanel::showRemarks() {
  const StepState& state = session_->state(step_);
  std::vector<widgets::Legend::Entry> remarks;
  const bool failed = state.status == StepState::Status::failed;
  setWarning(failed ? tr("Not updated: %1.").arg(state.failure.message) : state.warning());
  if (state.result) {
    const Histogram& counted = std::get<project::HistogramPicture>(state.result->picture).histogram;
    if (counted.missing > 0)
      remarks.push_back({.text = tr("%1 missing").arg(toQt(formatCount(counted.missing)))});
    if (const Index outside = counted.below + counted.above; outside > 0) {
      remarks.push_back({.text = tr("%1 outside the range").arg(toQt(formatCount(outside)))});
    }
  }
  remarks_->setEntries(std::move(remarks));
}

}  // namespace warplens::gui
