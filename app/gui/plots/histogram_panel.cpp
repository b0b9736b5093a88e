#include "app/gui/plots/histogram_panel.hpp"

#include <QCheckBox>
#include <QMenu>

#include "app/gui/plots/group_legend.hpp"
#include "app/model/positions.hpp"
#include "base/format.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

using model::Role;
using widgets::toQt;

/// `selected` is empty if there is no selection to show.
std::vector<widgets::HistogramChart::Part> partsOf(const model::HistogramData& counted,
                                                   const SplitCounts& selected) {
  const SplitCounts& split = selected.empty() ? counted.split : selected;
  std::vector<widgets::HistogramChart::Part> parts;
  for (std::size_t group = 0; group < split.size(); ++group) {
    if (!counted.groups) {
      parts.push_back({HistogramPanel::tr("Selected"), {}, split[group]});
    } else if (std::ranges::max(split[group]) > 0) {
      parts.push_back({groupName(*counted.groups, group), groupColor(*counted.groups, group), split[group]});
    }
  }
  return parts;
}

}  // namespace

HistogramPanel::HistogramPanel(Workspace& workspace, NodeId step, widgets::HistogramPlot* plot,
                               Selector* selector)
    : ViewPanel(tr("Histogram")),
      workspace_(&workspace),
      step_(step),
      table_(workspace.table(workspace.document().dataOf(step))),
      view_(workspace.document().at(step).descriptor().findView(
          model::ViewKind::histogram, workspace.kindOf(workspace.document().dataOf(step)))),
      plot_(plot),
      legend_(new widgets::Legend),
      logarithmic_(widgets::makeLogSwitch({plot})),
      channel_(workspace.jobs()) {
  if (selector != nullptr) {
    link(*selector);
  } else {
    addControl(widgets::plainLabel(tr("Histogram"), "heading"), 1);
  }
  logarithmic_->setChecked(table_ == nullptr);  // The background of a scan would dwarf the rest.
  addControl(logarithmic_);
  addToPicture(plot_, 1);
  addToPicture(legend_);

  connect(plot_, &widgets::Plot::navigated, this, &HistogramPanel::followNavigation);
  connect(plot_, &widgets::Plot::resetRequested, this, [this] {
    plot_->showAllBins();
    setParameter(Role::range, nullptr);
    if (shown_.column.kind == ColumnKind::text) refresh();
  });
  connect(workspace_, &Workspace::statusChanged, this, [this](NodeId id) {
    if (id == step_) showWarning();
  });
  connect(workspace_, &Workspace::resultChanged, this, [this](NodeId id) {
    if (id == step_) refresh();
  });
  connect(&workspace.session(), &Session::documentChanged, this,
          [this](const model::Document& /*before*/, bool isRestored) {
            if (isRestored) navigatedTo_ = {};
          });
  connect(&channel_, &Channel::cancelled, this, [this] {
    cancelled_ = true;
    showWarning();
  });
  connect(&channel_, &Channel::failed, workspace_, &Workspace::failed);
}

QString HistogramPanel::title() const {
  return plot_->accessibleName();
}

Json HistogramPanel::state() const {
  return {{"view", "histogram"}, {"step", step_}, {"log", logarithmic_->isChecked()}};
}

void HistogramPanel::restore(const Json& state) {
  logarithmic_->setChecked(state.at("log"));
}

void HistogramPanel::detach() {
  workspace_->disconnect(this);
  workspace_->session().disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  channel_.invalidate();
}

void HistogramPanel::link(Selector& selector) {
  addControl(makeColumnBox(), 1);
  menu().addAction(tr("&Bins, Split and Height…"), this, [this] { workspace_->activate(step_); });
  connect(table_, &LiveTable::selectionChanged, this, &HistogramPanel::refresh);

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
  // The form follows from one histogram to another, but an analysis keeps it while its rows are brushed.
  const auto takeForm = [this] {
    const std::optional<NodeId> active = workspace_->activeStep(workspace_->document().dataOf(step_));
    if (active && workspace_->document().at(*active).analysis == workspace_->document().at(step_).analysis)
      workspace_->activate(step_);
  };
  connect(plot_, &QCustomPlot::mousePress, this, takeForm);
  connect(brush_, &widgets::Brush::started, this, takeForm);
}

QComboBox* HistogramPanel::makeColumnBox() {
  QComboBox* box = widgets::compactComboBox(tr("Histogram's column"));
  const auto follow = [this, box] {
    widgets::setItems(*box, widgets::columnNames(table_->info()));
    box->setCurrentIndex(box->findText(toQt(model::toString(parameter(Role::column)))));
  };
  follow();
  connect(table_, &LiveTable::columnsChanged, this, follow);
  connect(workspace_, &Workspace::parametersChanged, this, [this, follow](NodeId id) {
    if (id == step_) follow();
  });
  connect(box, &QComboBox::textActivated, this,
          [this](const QString& name) { setParameter(Role::column, name.toStdString()); });
  return box;
}

const Json& HistogramPanel::parameter(Role role) const {
  return workspace_->document().at(step_).parameters[view_->field(role)];
}

void HistogramPanel::setParameter(Role role, const Json& value) {
  workspace_->session().setParameters(step_, {{view_->field(role), value}});
}

void HistogramPanel::followNavigation() {
  if (!shownKey_) return;
  if (shown_.column.kind == ColumnKind::text) {
    if (!shown_.column.categories.isComplete()) refresh();
    return;
  }
  const Interval range = widgets::Plot::rangeOf(plot_->xAxis);
  const auto position = [&](double end) {
    return model::positionToJson(shown_.column, roundToPrecision(end, range.width() / 1000));
  };
  navigatedTo_ = Json::array({position(range.low), position(range.high)});
  setParameter(Role::range, navigatedTo_);
}

void HistogramPanel::refresh() {
  const std::shared_ptr<const model::ResultInfo> result = workspace_->state(step_).result;
  if (!result) return;
  const auto& whole = std::get<model::HistogramData>(result->view);
  const bool lacksNames = result->key == shownKey_ && !whole.column.categories.isComplete();
  if (table_ == nullptr || ((table_->applied().empty() || result->isOfSomeRows) && !lacksNames)) {
    channel_.invalidate();
    showCounts({result->key, whole});
    return;
  }
  const model::HistogramQuery query{
      step_, table_->applied(),
      lacksNames ? std::optional(widgets::Plot::rangeOf(plot_->xAxis)) : std::nullopt};
  channel_.ask(tr("Counting the selection"), query,
               [this](model::LinkedHistogram counts) { showCounts(std::move(counts)); });
}

void HistogramPanel::showCounts(model::LinkedHistogram counts) {
  if (std::exchange(cancelled_, false)) showWarning();
  const bool isNew = std::exchange(shownKey_, counts.resultKey) != counts.resultKey;
  const model::HistogramData& counted = shown_ = std::move(counts.whole);
  const auto axis = widgets::Axis::of(counted.column);
  if (brush_ != nullptr && axis != plot_->chart().axis) brush_->clear();
  plot_->setChart({counted.histogram, axis, table_ != nullptr ? tr("Rows") : tr("Voxels"), counted.normalize,
                   counted.cumulative, partsOf(counted, counts.selected)});
  // While the user steers the axis, the bins follow it; otherwise it follows the bins.
  const Json& range = parameter(Role::range);
  if (isNew && (range.is_null() || range != navigatedTo_)) plot_->showAllBins();

  std::vector<widgets::Legend::Entry> entries;
  if (counted.groups) entries = groupLegend(*counted.groups, false);
  const auto remark = [&](const QString& text, Index count) {
    if (count > 0) entries.push_back({.text = text.arg(toQt(formatCount(count)))});
  };
  if (workspace_->state(step_).result->isOfSomeRows) remark(tr("Only the %1 selected"), counted.rows);
  remark(tr("%1 missing"), counted.histogram.missing);
  remark(tr("%1 outside the range"), counted.histogram.below + counted.histogram.above);
  legend_->setEntries(std::move(entries));
}

void HistogramPanel::showWarning() {
  const NodeState& state = workspace_->state(step_);
  const bool failed = state.status == Status::failed;
  const QString warning =
      failed ? tr("Not updated: %1.").arg(widgets::toQt(state.failure.message)) : warningOf(state);
  setWarning(warning.isEmpty() && cancelled_ ? tr("Not updated: counting the selection was cancelled.")
                                             : warning);
}

}  // namespace warplens::gui
