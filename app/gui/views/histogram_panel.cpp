#include "app/gui/views/histogram_panel.hpp"

#include <QCheckBox>
#include <QMenu>

#include "app/gui/views/group_legend.hpp"
#include "app/project/positions.hpp"
#include "base/format.hpp"
#include "widgets/forms/combo_box.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

using project::HistogramPicture;
using widgets::toQt;

/// `selected` is empty if there is no selection to show.
std::vector<widgets::HistogramChart::Part> partsOf(const HistogramPicture& picture,
                                                   const SplitCounts& selected) {
  const SplitCounts& split = selected.empty() ? picture.split : selected;
  std::vector<widgets::HistogramChart::Part> parts;
  for (std::size_t group = 0; group < split.size(); ++group) {
    if (!picture.groups) {
      parts.push_back({HistogramPanel::tr("Selected"), {}, split[group]});
    } else if (std::ranges::max(split[group]) > 0) {
      parts.push_back({groupName(*picture.groups, group), groupColor(*picture.groups, group), split[group]});
    }
  }
  return parts;
}

bool isOfSomeRows(const project::Result& result) {
  return result.report.contains("selected");
}

}  // namespace

HistogramPanel::HistogramPanel(Session& session, StepId step, widgets::HistogramPlot* plot,
                               Selector* selector)
    : ViewPanel(tr("Histogram")),
      session_(&session),
      step_(step),
      table_(session.table(session.document().at(step).source)),
      plot_(plot),
      legend_(new widgets::Legend),
      logarithmic_(widgets::makeLogSwitch({plot})),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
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
    session_->setParameters(step_, {{"range", nullptr}});
  });
  connect(session_, &Session::statusChanged, this, [this](StepId id) {
    if (id == step_) showWarning();
  });
  connect(session_, &Session::resultChanged, this, [this](StepId id) {
    if (id == step_) refresh();
  });
  connect(session_, &Session::documentReplaced, this, [this] { navigatedTo_ = {}; });
  connect(&channel_, &Channel::cancelled, this, [this] {
    cancelled_ = true;
    showWarning();
  });
  connect(&channel_, &Channel::failed, session_, &Session::failed);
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
  session_->disconnect(this);
  if (table_ != nullptr) table_->disconnect(this);
  channel_.invalidate();
}

void HistogramPanel::link(Selector& selector) {
  addControl(makeColumnBox(), 1);
  menu().addAction(tr("&Bins, Split and Height…"), this, [this] { session_->activate(step_); });
  connect(table_, &LiveTable::selectionChanged, this, &HistogramPanel::refresh);

  const auto within = [this](const widgets::Region& region) {
    const std::vector<project::Position> ends = positionsOf(region, Qt::Horizontal);
    return shown_ ? project::rangeCondition(counted().column, ends.front(), ends.back()) : "";
  };
  const auto at = [this](QPointF pixel) {
    const std::optional<std::size_t> bin = plot_->binAt(pixel);
    if (!bin || counted().histogram.counts[*bin] == 0) return std::string();
    return project::binCondition(counted().column, counted().histogram.edges, *bin,
                                 counted().parameters.closed);
  };
  brush_ = selector.attach(plot_, {within, at});
  selector.attach(legend_);
  // The form follows from one histogram to another, but an analysis keeps it while its rows are brushed.
  const auto takeForm = [this] {
    const std::optional<StepId> active = session_->activeStep(session_->document().at(step_).source);
    if (active && session_->document().at(*active).analysis == "histogram") session_->activate(step_);
  };
  connect(plot_, &QCustomPlot::mousePress, this, takeForm);
  connect(brush_, &widgets::Brush::started, this, takeForm);
}

QComboBox* HistogramPanel::makeColumnBox() {
  QComboBox* box = widgets::compactComboBox(tr("Histogram's column"));
  const auto follow = [this, box] {
    widgets::setItems(*box, widgets::columnNames(table_->whole()));
    box->setCurrentIndex(
        box->findText(toQt(project::spell(session_->document().at(step_).parameters["column"]))));
  };
  follow();
  connect(table_, &LiveTable::columnsChanged, this, follow);
  connect(session_, &Session::parametersChanged, this, [this, follow](StepId id) {
    if (id == step_) follow();
  });
  connect(box, &QComboBox::textActivated, this,
          [this](const QString& name) { session_->setParameters(step_, {{"column", name.toStdString()}}); });
  return box;
}

const HistogramPicture& HistogramPanel::counted() const {
  return std::get<HistogramPicture>(shown_->picture);
}

void HistogramPanel::followNavigation() {
  if (!shown_ || counted().column.kind == ColumnKind::text) return;
  const Interval range = widgets::Plot::rangeOf(plot_->xAxis);
  const double precision = range.width() / 1000;
  const auto spell = [&](double end) {
    return project::spellPosition(counted().column, roundToPrecision(end, precision));
  };
  navigatedTo_ = Json::array({spell(range.low), spell(range.high)});
  session_->setParameters(step_, {{"range", navigatedTo_}});
}

void HistogramPanel::refresh() {
  const std::shared_ptr<const project::Result> result = session_->state(step_).result;
  if (!result) return;
  if (table_ == nullptr || !table_->selection() || isOfSomeRows(*result)) {
    channel_.invalidate();
    showCounts(result, {});
    return;
  }
  const auto count = [result, selection = table_->selection()](const Executor& executor) {
    const auto& whole = std::get<HistogramPicture>(result->picture);
    return splitHistogram(executor, whole.column.values, whole.histogram, whole.parameters,
                          whole.groups ? whole.groups->view() : GroupsView{}, RowFilter::of(selection));
  };
  channel_.request(tr("Counting the selection"), count,
                   [this, result](const SplitCounts& selected) { showCounts(result, selected); });
}

void HistogramPanel::showCounts(std::shared_ptr<const project::Result> result, const SplitCounts& selected) {
  if (std::exchange(cancelled_, false)) showWarning();
  const bool isNew = std::exchange(shown_, std::move(result)) != shown_;
  const HistogramPicture& picture = counted();
  const auto axis = widgets::Axis::of(picture.column);
  if (brush_ != nullptr && axis != plot_->chart().axis) brush_->clear();
  plot_->setChart({picture.histogram, axis, table_ != nullptr ? tr("Rows") : tr("Voxels"), picture.normalize,
                   picture.parameters.cumulative, partsOf(picture, selected)});
  // While the user steers the axis, the bins follow it; otherwise it follows the bins.
  const Json& range = session_->document().at(step_).parameters["range"];
  if (isNew && (range.is_null() || range != navigatedTo_)) plot_->showAllBins();

  std::vector<widgets::Legend::Entry> entries;
  if (picture.groups) entries = groupLegend(*picture.groups, false);
  const auto remark = [&](const QString& text, Index count) {
    if (count > 0) entries.push_back({.text = text.arg(toQt(formatCount(count)))});
  };
  if (isOfSomeRows(*shown_)) remark(tr("Only the %1 selected"), picture.column.values.size());
  remark(tr("%1 missing"), picture.histogram.missing);
  remark(tr("%1 outside the range"), picture.histogram.below + picture.histogram.above);
  legend_->setEntries(std::move(entries));
}

void HistogramPanel::showWarning() {
  const StepState& state = session_->state(step_);
  const bool failed = state.status == StepState::Status::failed;
  const QString warning = failed ? tr("Not updated: %1.").arg(state.failure.message) : state.warning();
  setWarning(warning.isEmpty() && cancelled_ ? tr("Not updated: counting the selection was cancelled.")
                                             : warning);
}

}  // namespace warplens::gui
