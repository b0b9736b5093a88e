#include "app/gui/views/scatter_panel.hpp"

#include <QMenu>

#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {
namespace {

using widgets::toQt;

bool isSame(const std::optional<Column>& shown, const Column* now) {
  if (!shown || now == nullptr) return !shown && now == nullptr;
  return shown->name == now->name && shown->values.id() == now->values.id();
}

}  // namespace

ScatterPanel::ScatterPanel(Session& session, Selector& selector, const std::string& x, const std::string& y)
    : ViewPanel(tr("Scatter plot")),
      session_(&session),
      table_(&selector.table()),
      xBox_(widgets::compactComboBox(tr("Horizontal column"))),
      yBox_(widgets::compactComboBox(tr("Vertical column"))),
      colorBox_(widgets::compactComboBox(tr("Colour"))),
      plot_(new widgets::ScatterPlot),
      legend_(new widgets::Legend),
      drawing_(session.jobs(), Lane::views, Channel::Outdated::finishes),
      hovering_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  addControls();
  addToPicture(plot_, 1);
  addToPicture(legend_);
  link(selector);
  connect(plot_, &widgets::Plot::resetRequested, this, &ScatterPanel::refit);
  connect(plot_, &widgets::Plot::navigated, this, [this] {
    navigated_ = true;
    refresh();
  });
  connect(plot_, &widgets::ScatterPlot::areaResized, this, &ScatterPanel::refresh);
  connect(plot_, &widgets::ScatterPlot::hovered, this, &ScatterPanel::describeRowAt);
  connect(session_, &Session::statusChanged, this, &ScatterPanel::showWarning);
  connect(&drawing_, &Channel::failed, session_, &Session::failed);
  connect(&drawing_, &Channel::cancelled, this, [this] {
    cancelled_ = true;
    showWarning();
  });
  setColumns(x, y);
}

void ScatterPanel::addControls() {
  for (const auto& [label, box] : {std::pair{"X", xBox_}, {"Y", yBox_}}) {
    addControl(widgets::plainLabel(label, "muted"));
    addControl(box, 1);
    connect(box, &QComboBox::activated, this,
            [this] { setColumns(xBox_->currentText().toStdString(), yBox_->currentText().toStdString()); });
  }
  colorBox_->setToolTip(tr("Colour by cluster, by category, or by a column's mean"));
  addControl(colorBox_, 1);
  connect(colorBox_, &QComboBox::activated, this,
          [this](int index) { setColor(index > 0 ? colorBox_->currentText().toStdString() : ""); });

  logX_ = menu().addAction(tr("Logarithmic &X"), this, &ScatterPanel::refit);
  logY_ = menu().addAction(tr("Logarithmic &Y"), this, &ScatterPanel::refit);
  lines_ = menu().addAction(tr("Lines to the &Centres"));
  for (QAction* action : {logX_, logY_, lines_}) action->setCheckable(true);
  connect(lines_, &QAction::toggled, plot_, &widgets::ScatterPlot::showLines);
  constexpr Index fewRows = 1000;
  lines_->setChecked(table_->whole().rows() <= fewRows);
}

void ScatterPanel::link(Selector& selector) {
  const auto at = [this](QPointF pixel) {
    const std::optional<int> group = plot_->groupAt(pixel);
    return group && groups_ ? project::groupCondition(*groups_, *group) : "";
  };
  brush_ =
      selector.attach(plot_, {[this](const widgets::Region& region) { return conditionWithin(region); }, at});
  selector.attach(legend_);
  connect(table_, &LiveTable::columnsRenamed, this, [this](const expression::Renaming& renaming) {
    for (std::string* name : {&x_, &y_, &color_}) {
      if (renaming.contains(*name)) *name = renaming.at(*name);
    }
  });
  connect(table_, &LiveTable::columnsChanged, this, &ScatterPanel::followColumns);
  connect(table_, &LiveTable::selectionChanged, this, &ScatterPanel::refresh);
}

std::string ScatterPanel::conditionWithin(const widgets::Region& region) const {
  if (!shown_) return {};
  const project::PolygonAxis x{shown_->x, shown_->viewport.logX, positionsOf(region, Qt::Horizontal)};
  const project::PolygonAxis y{shown_->y, shown_->viewport.logY, positionsOf(region, Qt::Vertical)};
  if (!region.isBox()) return project::polygonCondition(x, y);
  return project::rangeCondition(x.column, x.corners[0], x.corners[1]) + " and " +
         project::rangeCondition(y.column, y.corners[0], y.corners[1]);
}

void ScatterPanel::setColumns(const std::string& x, const std::string& y) {
  awaitedRanges_.reset();
  x_ = x;
  y_ = y;
  followColumns();
}

bool ScatterPanel::plots(const std::string& x, const std::string& y) const {
  return x == x_ && y == y_;
}

void ScatterPanel::setColor(const std::string& column) {
  color_ = column;
  followColumns();
}

Json ScatterPanel::state() const {
  Json state{{"view", "scatter"},
             {"x", x_},
             {"y", y_},
             {"color", color_},
             {"log_x", logX_->isChecked()},
             {"log_y", logY_->isChecked()},
             {"lines", lines_->isChecked()}};
  const QCPRange x = plot_->xAxis->range();
  const QCPRange y = plot_->yAxis->range();
  if (navigated_ || awaitedRanges_)
    state["ranges"] = awaitedRanges_.value_or(std::array{x.lower, x.upper, y.lower, y.upper});
  return state;
}

void ScatterPanel::restore(const Json& state) {
  logX_->setChecked(state.at("log_x"));
  logY_->setChecked(state.at("log_y"));
  lines_->setChecked(state.at("lines"));
  if (state.contains("ranges")) awaitedRanges_ = state["ranges"].get<std::array<double, 4>>();
  asked_.reset();
  setColor(state.at("color"));
}

void ScatterPanel::followColumns() {
  const Table& table = table_->whole();
  const QStringList names = widgets::columnNames(table);
  const auto fill = [&](QComboBox& box, const std::string& name, qsizetype standIn, QAction& logarithmic) {
    const qsizetype index = names.indexOf(toQt(name));
    widgets::setItems(box, names);
    box.setCurrentIndex(static_cast<int>(index >= 0 ? index : std::min(standIn, names.size() - 1)));
    const Column* column = &table.columns[box.currentIndex()];
    logarithmic.setEnabled(column->kind == ColumnKind::number);
    logarithmic.setChecked(logarithmic.isChecked() && logarithmic.isEnabled());
    return column;
  };
  const Column* x = fill(*xBox_, x_, 0, *logX_);
  const Column* y = fill(*yBox_, y_, 1, *logY_);
  widgets::setItems(*colorBox_, QStringList{tr("No colour")} + names);
  colorBox_->setCurrentIndex(static_cast<int>(names.indexOf(toQt(color_)) + 1));

  if (!asked_ || !isSame(asked_->x, x) || !isSame(asked_->y, y)) {
    refit();
  } else if (!isSame(asked_->color, table.find(color_))) {
    refresh();
  }
  showWarning();
}

void ScatterPanel::refit() {
  drawing_.invalidate();
  navigated_ = awaitedRanges_ && table_->working().hasAll({x_, y_});
  fitting_ = !navigated_;
  if (navigated_ && awaitedRanges_) {
    const auto [left, right, bottom, top] = *awaitedRanges_;
    awaitedRanges_.reset();
    plot_->setRanges({left, right}, {bottom, top});
  }
  refresh();
}

void ScatterPanel::refresh() {
  const Table& table = table_->whole();
  const QSize pixels = plot_->cellsInArea();
  ScatterQuery query{.x = table.columns[xBox_->currentIndex()],
                     .y = table.columns[yBox_->currentIndex()],
                     .selection = table_->selection(),
                     .viewport = {widgets::Plot::rangeOf(plot_->xAxis), widgets::Plot::rangeOf(plot_->yAxis),
                                  pixels.width(), pixels.height(), logX_->isChecked(), logY_->isChecked()},
                     .fit = fitting_};
  if (const Column* column = table.find(color_)) query.color = *column;
  if (const std::optional<StepId> maker = table_->working().makerOf(color_)) {
    if (const auto* clusters = std::get_if<project::ClusterPicture>(&session_->state(*maker).result->picture))
      query.clusters = *clusters;
  }
  asked_ = query;
  drawing_.request(
      tr("Drawing the scatter plot"),
      [query, answerer = answerer_](const Executor& executor) { return answerer->answer(executor, query); },
      [this, query](ScatterAnswer answer) { showAnswer(query, std::move(answer)); });
}

void ScatterPanel::showAnswer(const ScatterQuery& query, ScatterAnswer answer) {
  if (answer.picture.x != plot_->picture().x || answer.picture.y != plot_->picture().y) brush_->clear();
  shown_ = query;
  if (std::exchange(cancelled_, false)) showWarning();
  groups_ = std::move(answer.groups);
  plot_->setPicture(std::move(answer.picture));
  if (std::exchange(fitting_, false)) plot_->setRanges(answer.viewport.x, answer.viewport.y);
  legend_->setEntries(std::move(answer.legend));
}

void ScatterPanel::describeRowAt(QPointF pixel) {
  if (!shown_ || shown_->x.values.size() != table_->whole().rows()) return;
  constexpr int reach = widgets::ScatterPlot::reach;
  const QPointF low = plot_->toPosition(pixel + QPointF(-reach, reach));
  const QPointF high = plot_->toPosition(pixel + QPointF(reach, -reach));
  const Viewport around{{low.x(), high.x()}, {low.y(), high.y()},   2 * reach,
                        2 * reach,           shown_->viewport.logX, shown_->viewport.logY};
  hovering_.request(
      tr("Finding the nearest row"),
      [table = table_->whole(), query = *shown_, around](const Executor& executor) {
        return describeNearestRow(executor, table, query, around);
      },
      [this, pixel](const std::optional<HoveredRow>& row) {
        if (row) plot_->showRow(pixel, row->position, row->text);
      });
}

void ScatterPanel::showWarning() {
  QString warning = cancelled_ ? tr("Not updated: cancelled. Pan or zoom to try again.") : QString();
  for (const std::string& column : {x_, y_, color_}) {
    const std::optional<StepId> maker = table_->working().makerOf(column);
    if (maker && warning.isEmpty()) warning = session_->state(*maker).warning();
  }
  setWarning(warning);
}

}  // namespace warplens::gui
