#include "app/gui/plots/chart_panel.hpp"

#include <QMenu>
#include <QPushButton>

#include "app/gui/plots/selector.hpp"
#include "app/gui/support/words.hpp"
#include "app/model/conditions.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/plots/density_image.hpp"

namespace warplens::gui {
namespace {

using model::ChartForm;
using widgets::toQt;

widgets::Legend::Entry colorScaleOf(const widgets::ChartPicture& picture) {
  const QString name = shortened(picture.chart.measure.name, 32) + "  ";
  if (picture.chart.form == ChartForm::correlations) {
    std::vector<QColor> colors;
    for (const double r : {-1.0, -0.5, 0.0, 0.5, 1.0}) colors.push_back(widgets::correlationColor(r));
    return {"1", colors, name + "-1"};
  }
  const Interval range = picture.colorRange();
  return {picture.describeValue(range.high, 4), widgets::Coloring::ramp(),
          name + picture.describeValue(range.low, 4)};
}

std::vector<widgets::Legend::Entry> legendOfChart(const widgets::ChartPicture& picture) {
  const model::ChartData& chart = picture.chart;
  std::vector<widgets::Legend::Entry> entries;
  if (picture.isMatrix()) {
    entries.push_back(colorScaleOf(picture));
  } else if (chart.split) {
    entries.push_back({shortened(chart.split->column.name, 24)});
    for (std::size_t series = 0; series < chart.seriesCount(); ++series) {
      entries.push_back({.text = shortened(chart.split->places[series].label, 24),
                         .colors = {picture.colorOf(series, 0)},
                         .key = model::placesCondition(*chart.split, {series})});
    }
  } else if (!picture.selected.empty() && !chart.across.column.holdsClusters) {
    entries.push_back({ChartPanel::tr("Selected"), {widgets::theme().accent}});
  }
  if (!picture.selected.empty() && picture.isMatrix())
    entries.push_back({ChartPanel::tr("Of the selected rows")});
  if (!picture.selected.empty() && !picture.isMatrix())
    entries.push_back({ChartPanel::tr("All rows"), {widgets::theme().unselected}});
  for (const std::string& remark : chart.remarks) entries.push_back({toQt(remark)});
  return entries;
}

}  // namespace

ChartPanel::ChartPanel(Workspace& workspace, NodeId step, Selector& selector)
    : StepView(toQt(workspace.document().at(step).descriptor().title), workspace, step),
      heading_(widgets::withRole(new widgets::ElidingLabel, "heading")),
      plot_(new widgets::ChartPlot),
      legend_(new widgets::Legend),
      sideBySide_(menu().addAction(tr("&Bars Side by Side"))) {
  auto* edit = widgets::withRole(new QPushButton(tr("Edit")), "link");
  edit->setToolTip(tr("Show this chart's settings"));
  connect(edit, &QPushButton::clicked, this, [&workspace, step] { workspace.activate(step); });
  heading_->setText(accessibleName());
  addControl(heading_, 1);
  addControl(edit);
  addToPicture(plot_, 1);
  addToPicture(legend_);
  sideBySide_->setCheckable(true);
  sideBySide_->setVisible(false);
  connect(sideBySide_, &QAction::toggled, plot_, &widgets::ChartPlot::setSideBySide);

  brush_ = selector.attach(
      plot_, {[this](const widgets::Region& region) { return conditionOf(plot_->groupsWithin(region)); },
              [this](QPointF pixel) { return conditionOf(plot_->groupsAt(pixel)); }});
  selector.attach(legend_);
  connect(brush_, &widgets::Brush::clicked, this, &ChartPanel::choosePairAt);
  connect(plot_, &QCustomPlot::mousePress, this, &ChartPanel::takeFormFromOtherChart);
}

QString ChartPanel::title() const {
  const model::ChartData& chart = plot_->picture().chart;
  if (!shownKey_ || chart.form == ChartForm::correlations) return accessibleName();
  QString text = tr("%1 by %2").arg(toQt(chart.measure.name), toQt(chart.across.column.name));
  if (chart.split) text = tr("%1 and %2").arg(text, toQt(chart.split->column.name));
  return text.left(1).toUpper() + text.mid(1);
}

Json ChartPanel::state() const {
  return {{"view", "chart"}, {"step", step()}, {"side_by_side", sideBySide_->isChecked()}};
}

void ChartPanel::restore(const Json& state) {
  sideBySide_->setChecked(state.value("side_by_side", false));
}

void ChartPanel::refresh() {
  const std::shared_ptr<const model::ResultInfo> result = workspace().state(step()).result;
  if (!result) return;
  const bool isNew = std::exchange(shownKey_, result->key) != result->key;
  if (isNew) {
    brush_->clear();
    plot_->setChart(std::get<model::ChartData>(result->view));
    heading_->setText(title());
    sideBySide_->setVisible(plot_->picture().canStack() && plot_->picture().chart.split.has_value());
  }
  const bool showsSelection = !table()->applied().empty() && !result->isOfSomeRows;
  if (isNew || !showsSelection) {
    channel().invalidate();
    showSelected({});
  }
  if (!showsSelection) return;
  channel().ask(tr("Measuring the selection"), model::ChartQuery{step(), table()->applied()},
                [this](model::LinkedChart linked) {
                  const bool fits = linked.selected.empty() ||
                                    linked.selected.size() == plot_->picture().chart.cells.size();
                  if (linked.resultKey == shownKey_ && fits) showSelected(std::move(linked.selected));
                });
}

// A bar that has lost its name seems to have its neighbour's.
void ChartPanel::makeRoomForNames() {
  const int before = minimumHeight();
  const int extra = plot_->heightForNames() - plot_->minimumHeight();
  // The legend may take a second line.
  setMinimumHeight(extra > 0 ? minimumSizeHint().height() + extra + fontMetrics().height() : 0);
  if (minimumHeight() > before) emit grown();
}

void ChartPanel::showSelected(std::vector<model::ChartCell> cells) {
  forgetCancellation();
  plot_->setSelected(std::move(cells));
  std::vector<widgets::Legend::Entry> entries = legendOfChart(plot_->picture());
  if (workspace().state(step()).result->isOfSomeRows) entries.push_back({tr("Only the selected rows")});
  legend_->setEntries(std::move(entries));
  makeRoomForNames();
}

void ChartPanel::choosePairAt(QPointF pixel) {
  const model::ChartData& chart = plot_->picture().chart;
  const widgets::ChartPlot::Groups groups = plot_->groupsAt(pixel);
  if (chart.form != ChartForm::correlations || groups.places == groups.series) return;
  emit pairChosen(chart.across.places[groups.places.front()].label,
                  chart.across.places[groups.series.front()].label);
}

std::string ChartPanel::conditionOf(const widgets::ChartPlot::Groups& groups) const {
  const model::ChartData& chart = plot_->picture().chart;
  if (groups.places.empty() || chart.form == ChartForm::correlations) return {};
  const std::string places = model::placesCondition(chart.across, groups.places);
  return groups.series.empty() || !chart.split
             ? places
             : model::combine(places, model::Combine::intersect,
                              model::placesCondition(*chart.split, groups.series));
}

}  // namespace warplens::gui
