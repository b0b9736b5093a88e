#include "app/gui/plots/scatter_panel.hpp"

#include <QMenu>

#include "app/gui/plots/scatter_picture.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/forms/combo_box.hpp"

namespace warplens::gui {

using widgets::toQt;

ScatterPanel::ScatterPanel(Workspace& workspace, Selector& selector, const std::string& x,
                           const std::string& y)
    : ViewPanel(tr("Scatter plot")),
      workspace_(&workspace),
      table_(&selector.table()),
      xBox_(widgets::compactComboBox(tr("Horizontal column"))),
      yBox_(widgets::compactComboBox(tr("Vertical column"))),
      colorBox_(widgets::compactComboBox(tr("Colour"))),
      plot_(new widgets::ScatterPlot),
      legend_(new widgets::Legend),
      coarseness_(workspace.jobs(), std::chrono::milliseconds(10)),
      drawing_(workspace.jobs()),
      hovering_(workspace.jobs()) {
  addControls();
  addToPicture(plot_, 1);
  addToPicture(legend_);
  link(selector);
  connect(plot_, &widgets::Plot::resetRequested, this, &ScatterPanel::refit);
  connect(plot_, &widgets::Plot::navigated, this, [this] {
    navigated_ = true;
    plot_->setEdgeNotes({});
    refresh();
  });
  connect(plot_, &widgets::ScatterPlot::areaResized, this, &ScatterPanel::refresh);
  connect(&coarseness_, &Coarseness::exactWanted, this, &ScatterPanel::refresh);
  connect(plot_, &widgets::ScatterPlot::hovered, this, &ScatterPanel::describeRowAt);
  connect(workspace_, &Workspace::statesChanged, this, &ScatterPanel::showWarning);
  connect(&drawing_, &Channel::failed, workspace_, &Workspace::failed);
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

  trend_ = menu().addAction(tr("&Fitted Line"), this, &ScatterPanel::refresh);
  spansAll_ = menu().addAction(tr("Show &All Values"), this, &ScatterPanel::refit);
  logX_ = menu().addAction(tr("Logarithmic &X"), this, &ScatterPanel::refit);
  logY_ = menu().addAction(tr("Logarithmic &Y"), this, &ScatterPanel::refit);
  lines_ = menu().addAction(tr("Lines to the &Centres"));
  for (QAction* action : {trend_, spansAll_, logX_, logY_, lines_}) action->setCheckable(true);
  connect(lines_, &QAction::toggled, plot_, &widgets::ScatterPlot::showLines);
  constexpr Index fewRows = 1000;
  lines_->setChecked(table_->info().rows <= fewRows);
}

void ScatterPanel::link(Selector& selector) {
  const auto at = [this](QPointF pixel) {
    const std::optional<int> group = plot_->groupAt(pixel);
    return group && shown_ && shown_->groups ? model::groupCondition(*shown_->groups, *group) : "";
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
  const model::PolygonAxis x{shown_->x, shown_->viewport.logX, positionsOf(region, Qt::Horizontal)};
  const model::PolygonAxis y{shown_->y, shown_->viewport.logY, positionsOf(region, Qt::Vertical)};
  if (!region.isBox()) return model::polygonCondition(x, y);
  return model::rangeCondition(x.column, x.corners[0], x.corners[1]) + " and " +
         model::rangeCondition(y.column, y.corners[0], y.corners[1]);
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
  emit colorChanged();
}

void ScatterPanel::showTrend() {
  if (!trend_->isChecked()) trend_->trigger();
}

QString ScatterPanel::title() const {
  return tr("%1 against %2").arg(yBox_->currentText(), xBox_->currentText());
}

Json ScatterPanel::state() const {
  Json state{{"view", "scatter"},
             {"x", x_},
             {"y", y_},
             {"color", color_},
             {"log_x", logX_->isChecked()},
             {"log_y", logY_->isChecked()},
             {"lines", lines_->isChecked()},
             {"all_values", spansAll_->isChecked()},
             {"fitted_line", trend_->isChecked()}};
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
  spansAll_->setChecked(state.value("all_values", true));
  trend_->setChecked(state.value("fitted_line", false));
  if (state.contains("ranges")) awaitedRanges_ = state["ranges"].get<std::array<double, 4>>();
  asked_.reset();
  setColor(state.at("color"));
}

void ScatterPanel::followColumns() {
  const model::TableInfo& table = table_->info();
  const QStringList names = widgets::columnNames(table);
  const auto fill = [&](QComboBox& box, const std::string& name, qsizetype standIn, QAction& logarithmic) {
    const qsizetype index = names.indexOf(toQt(name));
    widgets::setItems(box, names);
    box.setCurrentIndex(static_cast<int>(index >= 0 ? index : std::min(standIn, names.size() - 1)));
    const model::ColumnInfo* column = &table.columns[box.currentIndex()];
    logarithmic.setEnabled(column->kind == ColumnKind::number);
    logarithmic.setChecked(logarithmic.isChecked() && logarithmic.isEnabled());
  };
  fill(*xBox_, x_, 0, *logX_);
  fill(*yBox_, y_, 1, *logY_);
  trend_->setEnabled(table.columns[xBox_->currentIndex()].kind != ColumnKind::text &&
                     table.columns[yBox_->currentIndex()].kind != ColumnKind::text);
  widgets::setItems(*colorBox_, QStringList{tr("No colour")} + names);
  colorBox_->setCurrentIndex(static_cast<int>(names.indexOf(toQt(color_)) + 1));

  const Drawn now = drawn();
  if (!asked_ || asked_->at(0).first != now[0].first || asked_->at(1).first != now[1].first) {
    refit();
  } else if (asked_->at(0) != now[0] || asked_->at(1) != now[1]) {
    // The picture under way is still shown, or a map that settles quickly would never be drawn.
    fit();
  } else if (asked_ != now) {
    refresh();
  }
  showWarning();
}

void ScatterPanel::refit() {
  drawing_.invalidate();
  fit();
}

void ScatterPanel::fit() {
  navigated_ = awaitedRanges_ && table_->info().find(x_) != nullptr && table_->info().find(y_) != nullptr;
  fitting_ = !navigated_;
  if (navigated_ && awaitedRanges_) {
    const auto [left, right, bottom, top] = *awaitedRanges_;
    awaitedRanges_.reset();
    plot_->setRanges({left, right}, {bottom, top});
  }
  refresh();
}

ScatterPanel::Drawn ScatterPanel::drawn() const {
  const model::TableInfo& table = table_->info();
  const auto identityOf = [](const model::ColumnInfo* column) {
    return column != nullptr ? std::pair(column->name, column->key) : Drawn::value_type();
  };
  return {identityOf(&table.columns[xBox_->currentIndex()]),
          identityOf(&table.columns[yBox_->currentIndex()]), identityOf(table.find(color_))};
}

void ScatterPanel::refresh() {
  const auto& [x, y, color] = asked_.emplace(drawn());
  const Coarseness::Choice choice = coarseness_.choose();
  const QSize pixels = (plot_->cellsInArea() / choice.stride).expandedTo({1, 1});
  const model::ScatterQuery query{
      .table = table_->id(),
      .x = x.first,
      .y = y.first,
      .color = color.first,
      .condition = table_->applied(),
      .viewport = {widgets::Plot::rangeOf(plot_->xAxis), widgets::Plot::rangeOf(plot_->yAxis), pixels.width(),
                   pixels.height(), logX_->isChecked(), logY_->isChecked()},
      .fit = fitting_,
      .colors = widgets::clusterColorCount,
      .knownBackdrop = backdropKey_,
      .spansAll = spansAll_->isChecked(),
      .fitsTrend = trend_->isChecked() && trend_->isEnabled()};
  drawing_.ask(tr("Drawing the scatter plot"), query,
               [this, choice, isFitted = fitting_](model::ScatterAnswer answer) {
                 coarseness_.learn(choice);
                 showAnswer(std::move(answer), isFitted);
               });
}

void ScatterPanel::showAnswer(model::ScatterAnswer answer, bool isFitted) {
  // It was asked for before the plot had a size, and another is on its way.
  const QSize cells(answer.viewport.width, answer.viewport.height);
  if (cells == QSize(1, 1) && plot_->cellsInArea() != cells) return;
  if (answer.backdrop) {
    backdrop_ = widgets::DensityImage::faded(std::move(*answer.backdrop)).image;
    backdropKey_ = answer.backdropKey;
  } else if (answer.backdropKey && answer.backdropKey != backdropKey_) {
    // An answer in between has replaced the backdrop that this one counts on.
    refresh();
    return;
  }
  widgets::ScatterPicture picture = takePicture(answer, backdrop_);
  if (picture.x != plot_->picture().x || picture.y != plot_->picture().y) brush_->clear();
  if (std::exchange(cancelled_, false)) showWarning();
  std::vector<widgets::Legend::Entry> legend = legendOf(answer, picture);
  if (const std::string note = noteOnAxes(); !note.empty()) legend.push_back({.text = toQt(note)});
  plot_->setPicture(std::move(picture));
  // A picture that was asked for before the fit may have the new rows too, but it has the old ranges.
  if (fitting_ && isFitted) {
    navigated_ = false;
    fitting_ = answer.x.key != drawn()[0].second || answer.y.key != drawn()[1].second;
    plot_->setRanges(answer.viewport.x, answer.viewport.y);
    plot_->setEdgeNotes(edgeNotesOf(answer));
  }
  shown_ = std::move(answer);
  legend_->setEntries(std::move(legend));
}

std::string ScatterPanel::noteOnAxes() const {
  for (const std::string& column : {x_, y_}) {
    const std::optional<NodeId> maker = table_->makerOf(column);
    if (!maker || !workspace_->document().has(*maker)) continue;
    const model::Descriptor& analysis = workspace_->document().at(*maker).descriptor();
    if (const model::View* axes = analysis.findView(model::ViewKind::axes, DataKind::table))
      return axes->note;
  }
  return {};
}

void ScatterPanel::describeRowAt(QPointF pixel) {
  if (!shown_) return;
  constexpr int reach = widgets::ScatterPlot::reach;
  const QPointF low = plot_->toPosition(pixel + QPointF(-reach, reach));
  const QPointF high = plot_->toPosition(pixel + QPointF(reach, -reach));
  const Viewport around{{low.x(), high.x()}, {low.y(), high.y()},   2 * reach,
                        2 * reach,           shown_->viewport.logX, shown_->viewport.logY};
  const widgets::ScatterPicture& picture = plot_->picture();
  const bool isOfSelection = !picture.backdrop.isNull();
  const model::NearestRowQuery query{
      {.table = table_->id(),
       .x = shown_->x.name,
       .y = shown_->y.name,
       .color = color_,
       .condition = isOfSelection ? table_->applied() : "",
       .viewport = around},
      picture.density.image.isNull() ? std::nullopt : std::optional(picture.density.grid.viewport)};
  hovering_.ask(tr("Finding the nearest row"), query,
                [this, pixel, isOfSelection](const std::optional<model::NearestRow>& row) {
                  if (row) plot_->showRow(pixel, {row->x, row->y}, describe(*row, isOfSelection));
                });
}

void ScatterPanel::showWarning() {
  QString warning = cancelled_ ? tr("Not updated: cancelled. Pan or zoom to try again.") : QString();
  if (warning.isEmpty()) warning = warningOfTable(workspace_->session(), table_->id());
  for (const std::string& column : {x_, y_, color_}) {
    const std::optional<NodeId> maker = table_->makerOf(column);
    if (maker && warning.isEmpty()) warning = warningOf(workspace_->state(*maker));
  }
  setWarning(warning);
}

}  // namespace warplens::gui
