#include "app/gui/volume/measure_pages.hpp"

#include <QComboBox>

#include "app/gui/volume/threshold_panel.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/curve_plot.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

QPolygonF pointsOf(const std::vector<double>& xs, const std::vector<double>& ys, double factor = 1) {
  QPolygonF points;
  for (std::size_t i = 0; i < xs.size(); ++i) points << QPointF(xs[i], factor * ys[i]);
  return points;
}

std::vector<widgets::HistogramChart::Mark> decileMarks(const model::Distribution& distribution) {
  std::vector<widgets::HistogramChart::Mark> marks;
  for (std::size_t i = 0; const int percent : {10, 50, 90}) {
    if (const double length = distribution.deciles.at(i++); !std::isnan(length))
      marks.push_back({QString("D%1 = %2").arg(percent).arg(widgets::toQt(formatNumber(length, 4))), length});
  }
  return marks;
}

}  // namespace

DistributionPage::DistributionPage(const PageContext& context)
    : ResultPage(context), weighting_(new QComboBox), plot_(new widgets::HistogramPlot) {
  weighting_->setAccessibleName(tr("Weighting"));
  weighting_->addItems({tr("By volume"), tr("By number")});
  addControl(weighting_);
  addPart(plot_);
  connect(weighting_, &QComboBox::currentIndexChanged, this, &DetailPage::invalidate);
  connect(plot_, &widgets::Plot::resetRequested, plot_, &widgets::HistogramPlot::showAllBins);
}

QString DistributionPage::title() const {
  return plot_->accessibleName();
}

void DistributionPage::showResult(const model::ResultInfo& result) {
  const auto* objects = std::get_if<model::ObjectsData>(&result.view);
  const auto* map = std::get_if<model::MapData>(&result.view);
  model::Distribution shown;
  if (objects != nullptr) shown = objects->sizes;
  if (map != nullptr) shown = map->values;
  weighting_->setVisible(objects != nullptr);
  const bool isByNumber = objects != nullptr && weighting_->currentIndex() == 1;
  setNote(objects != nullptr && shown.histogram.counts.empty() ? tr("There are no objects.") : QString());
  if (objects == nullptr && map == nullptr) setNote(tr("This is a mask; Objects has its sizes."));
  plot_->setChart({.histogram = shown.histogram,
                   .axis = {shown.title},
                   .unit = isByNumber ? tr("Objects") : tr("Share of volume, %"),
                   .sums = isByNumber ? std::vector<double>() : shown.volumeShares,
                   .marks = isByNumber ? std::vector<widgets::HistogramChart::Mark>() : decileMarks(shown)});
  if (objects != nullptr) plot_->setAccessibleName(tr("Size distribution"));
  plot_->showAllBins();
}

CurvePage::CurvePage(const PageContext& context)
    : ResultPage(context), plot_(new widgets::CurvePlot({}, accessibleName(), std::nullopt)) {
  addPart(plot_);
}

void CurvePage::showResult(const model::ResultInfo& result) {
  const auto& curve = std::get<model::CurveData>(result.view);
  plot_->setXTitle(widgets::toQt(curve.xTitle));
  plot_->setTitle(widgets::toQt(curve.yTitle));
  plot_->setPoints(pointsOf(curve.xs, curve.ys));
}

ThresholdCurvePage::ThresholdCurvePage(const PageContext& context)
    : ResultPage(context),
      shares_(new widgets::CurvePlot(tr("Threshold"), tr("Foreground, %"), std::nullopt)),
      counts_(new widgets::CurvePlot(tr("Threshold"), tr("Objects"), std::nullopt)),
      channel_(context.workspace.jobs(), Channel::Outdated::finishesIfQuick) {
  watch(channel_);
  connect(&channel_, &Channel::cancelled, this, [this] { asked_ = {}; });
  for (widgets::CurvePlot* plot : {shares_, counts_}) {
    addPart(plot);
    connect(plot, &widgets::CurvePlot::pickedValue, this,
            [this](double threshold) { setThresholds(workspace(), step(), {threshold, threshold}); });
  }
}

void ThresholdCurvePage::showResult(const model::ResultInfo& result) {
  const model::Node& node = workspace().document().at(step());
  const model::View& view = *node.descriptor().findView(model::ViewKind::thresholds, DataKind::volume);
  Json parameters = node.parameters;
  const bool isDark = parameters[view.field(model::Role::dark)] == true;
  for (widgets::CurvePlot* plot : {shares_, counts_})
    plot->setMark(result.chosen[view.field(isDark ? model::Role::high : model::Role::low)]);
  for (const model::Role role : {model::Role::low, model::Role::high}) parameters.erase(view.field(role));
  const NodeState& state = workspace().state(step());
  const std::pair wanted(parameters, state.inputKey);
  if (state.status != Status::ready || std::exchange(asked_, wanted) == wanted) return;
  setNote(tr("Updating…"));
  channel_.postpone();
  channel_.ask(tr("Trying thresholds"), model::ThresholdCurveQuery{step()},
               [this](const model::ThresholdCurve& curve) {
                 setNote(tr("Click to take one."));
                 shares_->setPoints(pointsOf(curve.thresholds, curve.fractions, 100));
                 counts_->setPoints(pointsOf(curve.thresholds, curve.objects));
               });
}

}  // namespace warplens::gui
