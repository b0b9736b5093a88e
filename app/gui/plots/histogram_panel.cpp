#include "app/gui/plots/histogram_panel.hpp"

#include <QCheckBox>
#include <QMenu>

#include "app/gui/plots/edge_notes.hpp"
#include "app/gui/plots/group_legend.hpp"
#include "app/model/positions.hpp"
#include "base/format.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

using model::Role;
using widgets::toQt;

std::vector<widgets::HistogramChart::Part> partsOf(const model::LinkedHistogram& linked,
                                                   const model::HistogramData& counted) {
  const SplitCounts& split = linked.selected.empty() ? counted.split : linked.selected;
  model::SplitSums sums = linked.selected.empty() ? counted.splitSums : linked.selectedSums;
  sums.resize(split.size());
  std::vector<widgets::HistogramChart::Part> parts;
  for (std::size_t group = 0; group < split.size(); ++group) {
    if (!counted.groups) {
      parts.push_back({HistogramPanel::tr("Selected"), {}, split[group], sums[group]});
    } else if (std::ranges::max(split[group]) > 0) {
      parts.push_back(
          {groupName(*counted.groups, group), groupColor(*counted.groups, group), split[group], sums[group]});
    }
  }
  return parts;
}

}  // namespace

HistogramPanel::HistogramPanel(Workspace& workspace, NodeId step, widgets::HistogramPlot* plot,
                               Selector* selector)
    : StepView(tr("Histogram"), workspace, step),
      view_(workspace.document().at(step).descriptor().findView(
          model::ViewKind::histogram, workspace.kindOf(workspace.document().dataOf(step)))),
      plot_(plot),
      legend_(new widgets::Legend),
      logarithmic_(widgets::makeLogSwitch({plot})) {
  if (selector != nullptr) {
    link(*selector);
  } else {
    addControl(widgets::plainLabel(tr("Histogram"), "heading"), 1);
  }
  logarithmic_->setChecked(table() == nullptr);  // The background of a scan would dwarf the rest.
  addControl(logarithmic_);
  addToPicture(plot_, 1);
  addToPicture(legend_);

  connect(plot_, &widgets::Plot::navigated, this, &HistogramPanel::followNavigation);
  connect(plot_, &widgets::Plot::resetRequested, this, [this] {
    plot_->showAllBins();
    setParameter(Role::range, nullptr);
    if (shown_.column.kind == ColumnKind::text) refresh();
  });
  connect(&workspace.session(), &Session::documentChanged, this,
          [this](const model::Document& /*before*/, bool isRestored) {
            if (isRestored) navigatedTo_ = {};
          });
}

QString HistogramPanel::title() const {
  return plot_->accessibleName();
}

Json HistogramPanel::state() const {
  return {{"view", "histogram"}, {"step", step()}, {"log", logarithmic_->isChecked()}};
}

void HistogramPanel::restore(const Json& state) {
  logarithmic_->setChecked(state.at("log"));
}

void HistogramPanel::link(Selector& selector) {
  addControl(makeColumnBox(), 1);
  menu().addAction(tr("&Bins, Split and Height…"), this, [this] { workspace().activate(step()); });
  addScaleActions();

  const auto within = [this](const widgets::Region& region) {
    const std::vector<model::Position> ends = positionsOf(region, Qt::Horizontal);
    return shownKey_ ? model::rangeCondition(shown_.column, ends.front(), ends.back()) : "";
  };
  const auto at = [this](QPointF pixel) {
    const std::optional<std::size_t> bin = plot_->binAt(pixel);
    if (!bin || shown_.histogram.counts[*bin] == 0) return std::string();
    return model::binCondition(shown_.column, shown_.histogram.edges, *bin, shown_.closed);
  };
  brush_ = selector.attach(plot_, {within, at});
  selector.attach(legend_);
  connect(plot_, &QCustomPlot::mousePress, this, &HistogramPanel::takeFormFromOtherChart);
  connect(brush_, &widgets::Brush::started, this, &HistogramPanel::takeFormFromOtherChart);
}

void HistogramPanel::addScaleActions() {
  const auto addSwitch = [this](const QString& text, Role role, bool onValue) {
    QAction* action = menu().addAction(text, this, [this, role, onValue](bool isOn) {
      workspace().session().setParameters(
          step(), {{view_->field(role), isOn == onValue}, {view_->field(Role::range), nullptr}});
      takeFormFromOtherChart();
    });
    action->setCheckable(true);
    connect(&menu(), &QMenu::aboutToShow, action,
            [this, action, role, onValue] { action->setChecked(parameter(role) == onValue); });
  };
  addSwitch(tr("Show &All Values"), Role::bulk, false);
  addSwitch(tr("Logarithmic &X"), Role::logarithmic, true);
}

QComboBox* HistogramPanel::makeColumnBox() {
  QComboBox* box = widgets::compactComboBox(tr("Histogram's column"));
  const auto follow = [this, box] {
    widgets::setItems(*box, widgets::columnNames(table()->info()));
    box->setCurrentIndex(box->findText(toQt(model::toString(parameter(Role::column)))));
  };
  follow();
  connect(table(), &LiveTable::columnsChanged, this, follow);
  connect(&workspace(), &Workspace::parametersChanged, this, [this, follow](NodeId id) {
    if (id == step()) follow();
  });
  connect(box, &QComboBox::textActivated, this,
          [this](const QString& name) { setParameter(Role::column, name.toStdString()); });
  return box;
}

const Json& HistogramPanel::parameter(Role role) const {
  return workspace().document().at(step()).parameters[view_->field(role)];
}

void HistogramPanel::setParameter(Role role, const Json& value) {
  workspace().session().setParameters(step(), {{view_->field(role), value}});
  takeFormFromOtherChart();
}

void HistogramPanel::followNavigation() {
  if (!shownKey_) return;
  if (shown_.column.kind == ColumnKind::text) {
    if (!shown_.column.categories.isComplete()) refresh();
    return;
  }
  const Interval range = widgets::Plot::rangeOf(plot_->xAxis);
  const auto position = [&](double end) {
    return model::positionToJson(shown_.column,
                                 roundToPrecision(end, (shown_.logarithmic ? end : range.width()) / 1000));
  };
  navigatedTo_ = Json::array({position(range.low), position(range.high)});
  setParameter(Role::range, navigatedTo_);
}

void HistogramPanel::refresh() {
  const std::shared_ptr<const model::ResultInfo> result = workspace().state(step()).result;
  if (!result) return;
  const auto& whole = std::get<model::HistogramData>(result->view);
  const bool lacksNames = result->key == shownKey_ && !whole.column.categories.isComplete();
  if (table() == nullptr || ((table()->applied().empty() || result->isOfSomeRows) && !lacksNames)) {
    channel().invalidate();
    showCounts({result->key, whole});
    return;
  }
  const model::HistogramQuery query{
      step(), table()->applied(),
      lacksNames ? std::optional(widgets::Plot::rangeOf(plot_->xAxis)) : std::nullopt};
  channel().ask(tr("Counting the selection"), query,
                [this](model::LinkedHistogram counts) { showCounts(std::move(counts)); });
}

void HistogramPanel::showCounts(model::LinkedHistogram counts) {
  forgetCancellation();
  const bool isNew = std::exchange(shownKey_, counts.resultKey) != counts.resultKey;
  const model::HistogramData& counted = shown_ = std::move(counts.whole);
  const auto axis = widgets::Axis::of(counted.column, counted.logarithmic);
  if (brush_ != nullptr && axis != plot_->chart().axis) brush_->clear();
  QString unit = table() != nullptr ? tr("Rows") : tr("Voxels");
  if (!counted.weight.empty()) unit = tr("Sum of %1").arg(toQt(counted.weight));
  plot_->setChart({counted.histogram, axis, unit, counted.normalize, counted.cumulative,
                   partsOf(counts, counted), counted.sums});
  const Histogram& bins = counted.histogram;
  if (table() != nullptr) {
    plot_->setEdgeNotes(edgeNotesOf(counted.column, {bins.edges.front(), bins.edges.back()}, Qt::Horizontal,
                                    {bins.below, bins.above}));
  }
  // While the user steers the axis, the bins follow it; otherwise it follows the bins.
  const Json& range = parameter(Role::range);
  if (isNew && (range.is_null() || range != navigatedTo_)) plot_->showAllBins();

  std::vector<widgets::Legend::Entry> entries;
  if (counted.groups) entries = groupLegend(*counted.groups, false);
  if (counted.groups && (!counts.selected.empty() || counted.normalize != Normalize::none)) {
    entries.push_back({counts.selected.empty() || counted.normalize != Normalize::none ? tr("All rows")
                                                                                       : tr("Not selected"),
                       {widgets::theme().unselected}});
  }
  const auto remark = [&](const QString& text, Index count) {
    if (count > 0) entries.push_back({.text = text.arg(toQt(formatCount(count)))});
  };
  if (workspace().state(step()).result->isOfSomeRows) remark(tr("Only the %1 selected"), counted.rows);
  remark(tr("%1 missing"), counted.histogram.missing);
  remark(tr("%1 with no weight"), counted.unweighted);
  if (table() == nullptr) remark(tr("%1 outside the range"), bins.below + bins.above);
  legend_->setEntries(std::move(entries));
}

}  // namespace warplens::gui
