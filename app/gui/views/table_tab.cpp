#include "app/gui/views/table_tab.hpp"

#include <QBoxLayout>
#include <QMenu>
#include <QSplitter>

#include "app/gui/details/details_panel.hpp"
#include "app/gui/views/histogram_panel.hpp"
#include "app/gui/views/scatter_panel.hpp"
#include "app/gui/views/selection_bar.hpp"
#include "app/project/columns.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/chrome/view_grid.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {
namespace {

constexpr int scatterWeight = 63;
constexpr int histogramWeight = 37;

}  // namespace

TableTab::TableTab(Session& session, SourceId source, QWidget* parent)
    : DataTab(session, source, parent),
      selector_(new Selector(*session.table(source), this)),
      grid_(new widgets::ViewGrid) {
  auto* bar = new SelectionBar(*selector_, this);
  addMenus(*bar);
  addContent(bar, 0);
  QSplitter* halves = addSplitter(Qt::Vertical);
  halves->addWidget(grid_);
  if (const std::vector<std::string>& columns = session.source(source).columnsByInterest;
      columns.size() >= 2) {
    const auto [x, y] = project::axesAmong(columns);
    addScatter(x, y);
  }
  halves->addWidget(details_ = makeView<DetailsPanel>(source, *selector_));
  share(*halves, {68, 32});
  connect(grid_, &widgets::ViewGrid::closeRequested, this, &TableTab::closeView);
  connect(details_, &DetailsPanel::projectionRequested, this, &TableTab::project);
}

void TableTab::addMenus(SelectionBar& bar) {
  const LiveTable* table = &selector_->table();
  QMenu& selection = bar.addMenu(tr("Selection"));
  const QList<QAction*> needingRows{
      selection.addAction(widgets::icon("table"), tr("&Open as a Table"), this,
                          [this] { openAsTable(session(), selectionOutput(session(), source())); }),
      selection.addAction(widgets::icon("export"), tr("&Export…"), this,
                          [this] { emit exportRequested(selectionOutput(session(), source())); })};
  QAction* clear = selection.addAction(tr("&Clear\tEsc"), this, [this] { selector_->table().select({}); });
  const auto enable = [table, needingRows, clear] {
    for (QAction* action : needingRows)
      action->setEnabled(table->selection().value_or(Selection{}).count > 0);
    clear->setEnabled(table->selection().has_value());
  };
  connect(table, &LiveTable::selectionChanged, this, enable);
  enable();

  viewMenu_ = &bar.addMenu(tr("Add view"));
  viewMenu_->addAction(widgets::icon("histogram"), tr("&Histogram"), this, [this] {
    session().activate(session().addStep(source(), "histogram", {{"column", columnsToPlot().front()}}));
  });
  viewMenu_->addAction(widgets::icon("scatter"), tr("&Scatter Plot"), this, [this] {
    const std::vector<std::string> columns = columnsToPlot();
    addScatter(columns.front(), columns[1 % columns.size()]);
  });
}

widgets::ViewPanel* TableTab::addView(widgets::ViewPanel* panel, int weight) const {
  grid_->add(panel, weight);
  return panel;
}

Json TableTab::state() const {
  Json panels = Json::array();
  for (int number = 0; const QList<widgets::ViewPanel*>& column : grid_->columns()) {
    for (const widgets::ViewPanel* panel : column) {
      if (panel != pairs_)
        panels.emplace_back(dynamic_cast<const Restorable&>(*panel).state())["column"] = number;
    }
    ++number;
  }
  return {{"panels", panels}};
}

void TableTab::restore(const Json& state) {
  awaited_.clear();
  for (widgets::ViewPanel* panel : grid_->panels()) {
    if (qobject_cast<HistogramPanel*>(panel) == nullptr) grid_->remove(panel);
  }
  QMap<int, QList<widgets::ViewPanel*>> columns;
  for (const Json& one : state.at("panels")) {
    widgets::ViewPanel* panel = viewFor(one);
    if (panel == nullptr) continue;
    dynamic_cast<Restorable&>(*panel).restore(one);
    columns[one.at("column").get<int>()] << panel;
  }
  grid_->arrange(columns.values());
}

widgets::ViewPanel* TableTab::viewFor(const Json& state) {
  if (state.at("view") == "scatter") return addScatter(state.at("x"), state.at("y"));
  return state.at("view") == "histogram" ? histogramOf(state.at("step")) : nullptr;
}

HistogramPanel* TableTab::histogramOf(StepId step) const {
  for (widgets::ViewPanel* panel : grid_->panels()) {
    if (auto* histogram = qobject_cast<HistogramPanel*>(panel);
        histogram != nullptr && histogram->step() == step)
      return histogram;
  }
  return nullptr;
}

// The columns of interest; those that have no histogram yet come first.
std::vector<std::string> TableTab::columnsToPlot() const {
  std::vector<std::string> columns = session().source(source()).columnsByInterest;
  if (columns.empty()) columns.push_back(selector_->table().whole().columns.front().name);
  const std::vector<StepId> steps = session().document().stepsOf(source());
  std::ranges::stable_partition(columns, [&](const std::string& name) {
    return std::ranges::none_of(steps, [&](StepId step) {
      return session().document().at(step).parameters.value("column", Json()) == name;
    });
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
  grid_->add(scatter, scatterWeight);
  return scatter;
}

void TableTab::closeView(widgets::ViewPanel* panel) {
  if (const auto* histogram = qobject_cast<HistogramPanel*>(panel)) {
    session().removeStep(histogram->step());
  } else {
    grid_->remove(panel);
  }
}

void TableTab::stepAdded(const project::Step& step) {
  if (step.analysis == "histogram") {
    grid_->add(makeView<HistogramPanel>(step.id, new widgets::HistogramPlot, selector_), histogramWeight);
  } else {
    awaited_.insert(step.id);
  }
}

void TableTab::stepActivated(const project::Step& step) {
  if (step.analysis == "histogram" || details_->step() == step.id) return;
  details_->showStep(step.id);
  if (pairs_) grid_->remove(std::exchange(pairs_, nullptr));
  if (const auto& result = session().state(step.id).result; result && step.analysis == "dedup")
    plotPairs(*result);
}

void TableTab::stepRemoving(const project::Step& step) {
  awaited_.erase(step.id);
  if (HistogramPanel* histogram = histogramOf(step.id)) {
    histogram->detach();
    grid_->remove(histogram);
  }
  if (details_->step() != step.id) return;
  details_->showStep({});
  if (pairs_) grid_->remove(std::exchange(pairs_, nullptr));
}

void TableTab::resultChanged(const project::Step& step, const project::Result& result) {
  if (step.analysis == "dedup" && details_->step() == step.id) plotPairs(result);
  if (awaited_.erase(step.id) == 0) return;
  if (step.analysis == "pca") plotComponents(step.id);
  if (step.analysis != "kmeans") return;
  for (ScatterPanel* scatter : scatters())
    scatter->setColor(selector_->table().working().columnsMadeBy(step.id).front());
}

void TableTab::plotPairs(const project::Result& dedup) {
  const auto ids = dedup.report["columns"].get<std::array<std::string, 2>>();
  if (pairs_) {
    pairs_->setColumns(ids[0], ids[1]);
  } else if (std::ranges::none_of(scatters(), [&](const auto* one) { return one->plots(ids[0], ids[1]); })) {
    pairs_ = addScatter(ids[0], ids[1]);
  }
}

void TableTab::project(StepId clustering) {
  const Json& parameters = session().document().at(clustering).parameters;
  const Json same{{"columns", parameters["columns"]}, {"standardize", parameters["standardize"]}};
  const std::optional<StepId> pca = session().findStep(source(), "pca");
  if (!pca) {
    session().addStep(source(), "pca", same);
    return;
  }
  session().setParameters(*pca, same);
  plotComponents(*pca);
}

void TableTab::plotComponents(StepId pca) {
  const std::vector<std::string> names = selector_->table().working().columnsMadeBy(pca);
  if (names.size() < 2) return;
  if (scatters().isEmpty()) addScatter(names[0], names[1]);
  scatters().front()->setColumns(names[0], names[1]);
}

}  // namespace warplens::gui
