#include "app/gui/details/cluster_pages.hpp"

#include <QGuiApplication>
#include <QPointer>
#include <QPushButton>
#include <format>
#include <numeric>

#include "app/gui/plots/selector.hpp"
#include "app/gui/plots/table_menus.hpp"
#include "app/gui/support/ask_name.hpp"
#include "app/gui/support/context_menu.hpp"
#include "base/expression/syntax.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/plots/curve_plot.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using model::ClusterData;
using widgets::Grid;
using widgets::toQt;

Grid::Cell meanCell(const ClusterData& clusters, int cluster, int column) {
  if (clusters.sizes[cluster] == 0) return {};
  const ClusterData::Feature& feature = clusters.features[column];
  const auto text = [&](double value) {
    // A far outlier inflates the deviation, which must not round every other mean to 0.
    // No digit before the point is rounded, since 230 would look exact.
    const double precision = std::min({feature.deviation / 100, std::abs(value) / 100, 0.1});
    return formatValue(feature.column.kind, roundToPrecision(value, precision), feature.column.timeZone);
  };
  const double difference = clusters.difference(cluster, column);
  return {
      .text = toQt(std::format("{}  ({} σ)", text(feature.means[cluster]), formatDifference(difference, 1))),
      .background = widgets::differenceTint(difference / 2),
      .toolTip = ProfilePage::tr("%1 standard deviations from the mean of all rows, %2")
                     .arg(toQt(formatDecimals(difference, 2)), toQt(text(feature.mean)))};
}

}  // namespace

ProfilePage::ProfilePage(const PageContext& context, Selector& selector)
    : ResultPage(context),
      selector_(&selector),
      namesField_(context.view.field(model::Role::names)),
      view_(new widgets::GridView(tr("Clusters"))),
      project_(widgets::withRole(
          new QPushButton(tr("Project with %1").arg(toQt(model::findAnalysis(context.view.analysis).title))),
          "link")) {
  project_->setToolTip(toQt(model::findAnalysis(context.view.analysis).help));
  addControl(project_);
  project_->hide();
  addPart(view_);
  connect(project_, &QPushButton::clicked, this, &ProfilePage::projectionRequested);
  connect(view_, &widgets::GridView::rowChosen, this, [this](int cluster) {
    selector_->choose(conditionOf(cluster), QGuiApplication::keyboardModifiers());
  });
  connect(view_, &widgets::GridView::menuRequested, this, &ProfilePage::showMenu);
}

std::string ProfilePage::conditionOf(int cluster) const {
  const std::vector<std::string> columns = selector_->table().columnsMadeBy(step());
  return columns.empty() ? "" : std::format("{} == {}", expression::quoteName(columns.front()), cluster);
}

std::vector<std::string> ProfilePage::names() const {
  return model::optionalAt<std::vector<std::string>>(workspace().document().at(step()).parameters,
                                                     namesField_)
      .value_or(std::vector<std::string>());
}

void ProfilePage::showMenu(int cluster, QPoint global) {
  const std::string condition = conditionOf(cluster);
  if (condition.empty()) return;
  showContextMenu(*this, global, [&](QMenu& menu) {
    menu.addAction(widgets::icon("rename"), tr("&Rename This Cluster…"), this,
                   [this, cluster] { rename(cluster); });
    menu.addAction(tr("&Compare It with the Rest"), this, [this, cluster] { compareWithRest(cluster); });
    menu.addSeparator();
    addKeepActions(menu, workspace(), selector_->table().id(), condition, tr("Its Rows"));
  });
}

void ProfilePage::compareWithRest(int cluster) {
  LiveTable& table = selector_->table();
  const std::vector<std::string> columns = table.columnsMadeBy(step());
  if (columns.empty()) return;
  table.selectNow(conditionOf(cluster));
  // Rows that took no part may be unlike all that did, and would skew the comparison.
  emit comparisonRequested(clusteredRows_ < table.info().rows ? columns.front() : std::string());
}

void ProfilePage::rename(int cluster) {
  std::vector<std::string> all = names();
  all.resize(std::max<std::size_t>(all.size(), cluster + 1));
  const QPointer alive(this);  // Work goes on behind a dialog, and may close the page.
  const int count = view_->model()->rowCount();
  const auto isTaken = [&](const std::string& name) {
    return !name.empty() && std::ranges::count(all | std::views::take(count), name) > 0;
  };
  const std::optional<std::string> name =
      askForName(this, tr("Name cluster %1").arg(cluster), all[cluster], isTaken);
  if (!name || !alive) return;
  // A cluster that is not there now gives up the name.
  std::ranges::replace(all, *name, std::string());
  all[cluster] = *name;
  // With its other parameters given too, none is put back to its default.
  Json parameters = workspace().document().at(step()).parameters;
  parameters[namesField_] = all;
  workspace().session().setParameters(step(), parameters);
}

void ProfilePage::showResult(const model::ResultInfo& result) {
  const auto& clusters = std::get<ClusterData>(result.view);
  clusteredRows_ = clusters.rows;
  project_->setVisible(clusters.features.size() > 2);
  Grid grid{.headings = {{tr("Cluster")}, {tr("Rows")}}, .rows = static_cast<int>(clusters.sizes.size())};
  std::vector<int> order(clusters.features.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{},
                           [&](int feature) { return clusters.explainedShare(feature); });
  for (const int feature : order) grid.headings.push_back({toQt(clusters.features[feature].column.name)});
  // During a drag, the document's names may already be numbered for a later result.
  const Json settled = result.settled.value(namesField_, Json());
  grid.cell = [clusters, order,
               names = settled.is_null() ? names() : settled.get<std::vector<std::string>>()](
                  int cluster, int column) -> Grid::Cell {
    if (column == 0) {
      return {(QString::number(cluster) + ' ' + toQt(cluster < std::ssize(names) ? names[cluster] : ""))
                  .trimmed(),
              widgets::clusterColor(cluster)};
    }
    if (column == 1) return {toQt(model::formatShare(clusters.sizes[cluster], clusters.rows))};
    return meanCell(clusters, cluster, order[column - 2]);
  };
  view_->setGrid(std::move(grid));
}

QString ProfilePage::copiedText() const {
  return view_->asText();
}

ConvergencePage::ConvergencePage(const PageContext& context)
    : ResultPage(context),
      inertia_(new widgets::CurvePlot(tr("Iteration"), tr("Inertia"))),
      moved_(new widgets::CurvePlot(tr("Iteration"), tr("Moved"))) {
  addPart(inertia_);
  addPart(moved_);
}

void ConvergencePage::showResult(const model::ResultInfo& result) {
  const auto& clustering = std::get<ClusterData>(result.view);
  QPolygonF inertia;
  QPolygonF moved;
  for (const ClusterData::Iteration& one : clustering.history) {
    const auto iteration = static_cast<double>(inertia.size() + 1);
    inertia << QPointF(iteration, one.inertia);
    // At the first, every row gets its first label.
    if (iteration > 1) moved << QPointF(iteration, static_cast<double>(one.movedRows));
  }
  inertia_->setPoints(inertia);
  moved_->setPoints(moved);
  setNote(clustering.history.empty()
              ? tr("Saved centres do not move")
              : tr("Restart %1: inertia, and rows that changed cluster").arg(clustering.start + 1));
}

}  // namespace warplens::gui
