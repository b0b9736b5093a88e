#include "app/gui/tabs/table_tab.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>

#include "app/gui/plots/chart_panel.hpp"
#include "app/gui/plots/histogram_panel.hpp"
#include "app/gui/plots/histograms.hpp"
#include "app/gui/plots/scatter_panel.hpp"
#include "app/gui/plots/selection_bar.hpp"
#include "app/gui/session/group_link.hpp"
#include "app/gui/session/table_edits.hpp"
#include "app/gui/support/context_menu.hpp"
#include "app/gui/tabs/columns_to_come.hpp"
#include "app/gui/tabs/table_details.hpp"
#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/chrome/view_grid.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

constexpr int scatterWeight = 63;
constexpr int histogramWeight = 37;

bool hasView(const model::Node& step, model::ViewKind kind) {
  return step.descriptor().findView(kind, DataKind::table) != nullptr;
}

void saveFigureText(const widgets::ViewPanel& panel, Json& state) {
  const std::optional<widgets::FigureText> text = panel.figureText();
  if (!text) return;
  state["figure"] = {{"of", panel.title().toStdString()},
                     {"title", text->title.toStdString()},
                     {"x_title", text->xTitle.toStdString()},
                     {"y_title", text->yTitle.toStdString()},
                     {"caption", text->caption.toStdString()}};
}

void restoreFigureText(widgets::ViewPanel& panel, const Json& state) {
  if (!state.contains("figure")) return;
  const auto textAt = [&](const char* key) { return QString::fromStdString(state["figure"].at(key)); };
  panel.setFigureText({textAt("title"), textAt("x_title"), textAt("y_title"), textAt("caption")},
                      textAt("of"));
}

}  // namespace

TableTab::TableTab(Workspace& workspace, NodeId source, QWidget* parent)
    : DataTab(workspace, source, parent),
      selector_(new Selector(*workspace.table(source), this)),
      grid_(new widgets::ViewGrid) {
  auto* bar = new SelectionBar(*selector_, this);
  addMenus(*bar);
  addContent(bar, 0);
  addContent(new ColumnsToCome(workspace.session(), source, this), 0);
  QSplitter* halves = addSplitter(Qt::Vertical);
  halves->addWidget(grid_);
  halves->addWidget(details_ = makeView<TableDetails>(source, *selector_));
  if (const std::optional<model::PairData>& axes = workspace.profile(source).axes)
    addScatter(axes->x, axes->y);
  share(*halves, {68, 32});
  connect(grid_, &widgets::ViewGrid::closeRequested, this, &TableTab::closeView);
  connect(details_, &TableDetails::projectionRequested, this, &TableTab::project);
  connect(&workspace, &Workspace::plotsWanted, this, &TableTab::plotNewColumns);
  connect(selector_, &Selector::menuRequested, this, &TableTab::showViewMenu);
  if (const std::optional<NodeId> grouper = grouperOf(workspace.document(), source))
    new GroupLink(workspace, source, *grouper, this);
}

SelectionActions TableTab::selectionActions() {
  return {&workspace(), source(), [this] { details_->compareSelection(); },
          [this](const Output& output) { emit exportRequested(output); }};
}

void TableTab::showViewMenu(QWidget* view, const std::string& condition, QPoint global) {
  const QList<widgets::ViewPanel*> panels = grid_->panels();
  widgets::ViewPanel* panel =
      *std::ranges::find_if(panels, [view](const QWidget* one) { return one->isAncestorOf(view); });
  showContextMenu(*view, global, [&](QMenu& menu) {
    selectionActions().addForRightClick(menu, condition);
    menu.addSeparator();
    menu.addAction(widgets::icon("camera"), tr("Save as &Figure…"), panel,
                   &widgets::ViewPanel::figureRequested);
    emit panel->menu().aboutToShow();
    menu.addActions(panel->menu().actions());
  });
}

void TableTab::addMenus(SelectionBar& bar) {
  QMenu& selection = bar.addMenu(tr("Selection"));
  connect(&selection, &QMenu::aboutToShow, this, [this, &selection] {
    selection.clear();
    selectionActions().addTo(selection);
  });

  viewMenu_ = &bar.addMenu(tr("Add view"));
  viewMenu_->addAction(widgets::icon("histogram"), tr("&Histogram"), this, [this] {
    workspace().activate(addHistogram(workspace(), source(), columnsToPlot().front()));
  });
  viewMenu_->addAction(widgets::icon("scatter"), tr("&Scatter plot"), this, [this] {
    const std::vector<std::string> columns = columnsToPlot();
    addScatter(columns.front(), columns[1 % columns.size()]);
  });
  for (const model::Descriptor& analysis : model::catalogue().analyses) {
    if (analysis.findView(model::ViewKind::chart, DataKind::table) == nullptr) continue;
    QAction* action =
        viewMenu_->addAction(widgets::icon(analysis.icon), widgets::toQt(analysis.title), this,
                             [this, &analysis] { addAndShow(workspace(), source(), {analysis.id}); });
    connect(viewMenu_, &QMenu::aboutToShow, action, [this, action, &analysis] {
      action->setEnabled(workspace().profile(source()).suggestions.contains(analysis.id));
    });
  }
}

widgets::ViewPanel* TableTab::addView(widgets::ViewPanel* panel, int weight) const {
  grid_->add(panel, weight);
  return panel;
}

Json TableTab::state() const {
  Json panels = Json::array();
  for (int number = 0; const QList<widgets::ViewPanel*>& column : grid_->columns()) {
    for (const widgets::ViewPanel* panel : column) {
      if (panel == pairs_) continue;
      Json& saved = panels.emplace_back(dynamic_cast<const Restorable&>(*panel).state());
      saved["column"] = number;
      saveFigureText(*panel, saved);
    }
    ++number;
  }
  return {{"panels", panels}};
}

void TableTab::restore(const Json& state) {
  awaited_.clear();
  lastActive_ = workspace().activeStep(source());
  for (widgets::ViewPanel* panel : grid_->panels()) {
    if (qobject_cast<StepView*>(panel) == nullptr) grid_->remove(panel);
  }
  QMap<int, QList<widgets::ViewPanel*>> columns;
  for (const Json& one : state.at("panels")) {
    widgets::ViewPanel* panel = viewFor(one);
    if (panel == nullptr) continue;
    dynamic_cast<Restorable&>(*panel).restore(one);
    restoreFigureText(*panel, one);
    columns[one.at("column").get<int>()] << panel;
  }
  grid_->arrange(columns.values());
}

widgets::ViewPanel* TableTab::viewFor(const Json& state) {
  if (state.at("view") == "scatter") return addScatter(state.at("x"), state.at("y"));
  return state.contains("step") ? viewOf(state["step"]) : nullptr;
}

StepView* TableTab::viewOf(NodeId step) const {
  for (widgets::ViewPanel* panel : grid_->panels()) {
    if (auto* view = qobject_cast<StepView*>(panel); view != nullptr && view->step() == step) return view;
  }
  return nullptr;
}

// The columns of interest; those that have no histogram yet come first.
std::vector<std::string> TableTab::columnsToPlot() const {
  std::vector<std::string> columns = workspace().profile(source()).columnsByInterest;
  std::erase_if(columns,
                [this](const std::string& name) { return selector_->table().info().find(name) == nullptr; });
  if (columns.empty()) columns.push_back(selector_->table().info().columns.front().name);
  std::ranges::stable_partition(columns, [&](const std::string& name) {
    return !findHistogram(workspace().document(), source(), name);
  });
  return columns;
}

QList<ScatterPanel*> TableTab::scatters() const {
  QList<ScatterPanel*> found;
  for (widgets::ViewPanel* panel : grid_->panels()) {
    if (auto* scatter = qobject_cast<ScatterPanel*>(panel); scatter != nullptr && scatter != pairs_)
      found << scatter;
  }
  return found;
}

ScatterPanel* TableTab::addScatter(const std::string& x, const std::string& y) {
  auto* scatter = makeView<ScatterPanel>(*selector_, x, y);
  if (const ScatterPanel* first = scatters().value(0)) scatter->setColor(first->color());
  connect(scatter, &ScatterPanel::colorChanged, details_,
          [this, scatter] { details_->setColoredColumn(scatter->color()); });
  grid_->add(scatter, scatterWeight);
  return scatter;
}

void TableTab::showPair(const std::string& x, const std::string& y) {
  ScatterPanel* scatter = scatters().isEmpty() ? addScatter(x, y) : scatters().front();
  scatter->setColumns(x, y);
  scatter->showTrend();
  grid_->reveal(scatter);
}

void TableTab::closeView(widgets::ViewPanel* panel) {
  if (const auto* view = qobject_cast<StepView*>(panel)) {
    workspace().removeStep(view->step());
  } else {
    grid_->remove(panel);
  }
}

void TableTab::stepAdded(const model::Node& step) {
  if (hasView(step, model::ViewKind::histogram)) {
    grid_->add(makeView<HistogramPanel>(step.id, new widgets::HistogramPlot, selector_), histogramWeight);
  } else if (hasView(step, model::ViewKind::chart)) {
    auto* chart = makeView<ChartPanel>(step.id, *selector_);
    connect(chart, &ChartPanel::pairChosen, this, &TableTab::showPair);
    connect(chart, &ChartPanel::grown, grid_, [this, chart] { grid_->reveal(chart); });
    grid_->add(chart, scatterWeight);
  } else {
    awaited_.insert(step.id);
  }
}

void TableTab::stepActivated(const model::Node& step) {
  if (std::exchange(lastActive_, step.id) != step.id && hasView(step, model::ViewKind::colors))
    plotNewColumns(step.id);
  if (step.descriptor().isChart() || details_->step() == step.id) return;
  details_->showStep(step.id);
  if (pairs_) grid_->remove(std::exchange(pairs_, nullptr));
  if (const auto& result = workspace().state(step.id).result; result && hasView(step, model::ViewKind::pairs))
    plotPairs(*result);
}

void TableTab::stepRemoving(const model::Node& step) {
  awaited_.erase(step.id);
  if (StepView* view = viewOf(step.id)) {
    view->detach();
    grid_->remove(view);
  }
  if (details_->step() != step.id) return;
  details_->showStep({});
  if (pairs_) grid_->remove(std::exchange(pairs_, nullptr));
}

void TableTab::resultChanged(const model::Node& step, const model::ResultInfo& result) {
  if (hasView(step, model::ViewKind::pairs) && details_->step() == step.id) plotPairs(result);
  if (awaited_.erase(step.id) > 0) plotNewColumns(step.id);
}

void TableTab::plotPairs(const model::ResultInfo& result) {
  if (!std::holds_alternative<model::PairData>(result.view)) return;
  const auto& pair = std::get<model::PairData>(result.view);
  if (pairs_) {
    pairs_->setColumns(pair.x, pair.y);
  } else if (std::ranges::none_of(scatters(), [&](const auto* one) { return one->plots(pair.x, pair.y); })) {
    pairs_ = addScatter(pair.x, pair.y);
  }
}

void TableTab::project(NodeId clustering) {
  const model::Node step = workspace().document().at(clustering);
  const std::string& analysis =
      step.descriptor().findView(model::ViewKind::clusters, DataKind::table)->analysis;
  const Json same = sharedParameters(step, model::findAnalysis(analysis));
  const std::optional<NodeId> projection = workspace().findStep(source(), analysis);
  if (!projection) {
    workspace().addStep(source(), analysis, same);
    return;
  }
  workspace().session().setParameters(*projection, same);
  plotNewColumns(*projection);
}

void TableTab::plotNewColumns(NodeId step) {
  const std::vector<std::string> names = selector_->table().columnsMadeBy(step);
  const model::Node& node = workspace().document().at(step);
  if (hasView(node, model::ViewKind::colors) && !names.empty()) {
    for (ScatterPanel* scatter : scatters()) scatter->setColor(names.front());
  }
  if (!hasView(node, model::ViewKind::axes) || names.size() < 2) return;
  if (scatters().isEmpty()) addScatter(names[0], names[1]);
  scatters().front()->setColumns(names[0], names[1]);
}

}  // namespace warplens::gui
