#include "app/gui/details/cluster_pages.hpp"

#include <QGuiApplication>
#include <QPushButton>
#include <format>

#include "app/gui/plots/selector.hpp"
#include "base/expression/syntax.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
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
    const double precision = std::min(feature.deviation / 100, std::abs(value) / 100);
    return formatValue(feature.column.kind, roundToPrecision(value, precision), feature.column.timeZone);
  };
  const double difference = clusters.difference(cluster, column);
  return {.text = toQt(std::format("{}  ({:+.1f} σ)", text(feature.means[cluster]), difference)),
          .background = widgets::differenceTint(difference / 2),
          .toolTip = ProfilePage::tr("%1 standard deviations from the mean of all rows, %2")
                         .arg(difference, 0, 'f', 2)
                         .arg(toQt(text(feature.mean)))};
}

}  // namespace

ProfilePage::ProfilePage(const PageContext& context, Selector& selector)
    : ResultPage(context),
      view_(new widgets::GridView(tr("Clusters"))),
      project_(widgets::withRole(
          new QPushButton(tr("Project with %1").arg(toQt(model::findAnalysis(context.view.analysis).title))),
          "link")) {
  project_->setToolTip(tr("Plot the rows along the two directions in which the clustered columns vary most"));
  addControl(project_);
  project_->hide();
  addPart(view_);
  connect(project_, &QPushButton::clicked, this, &ProfilePage::projectionRequested);
  const auto select = [step = context.step, &selector](const QModelIndex& index) {
    for (const std::string& column : selector.table().columnsMadeBy(step)) {
      selector.choose(std::format("{} == {}", expression::quoteName(column), index.row()),
                      QGuiApplication::keyboardModifiers());
    }
  };
  connect(view_, &widgets::GridView::rowChosen, this, select);
}

void ProfilePage::showResult(const model::ResultInfo& result) {
  const auto& clusters = std::get<ClusterData>(result.view);
  project_->setVisible(clusters.features.size() > 2);
  Grid grid{.headings = {{tr("Cluster")}, {tr("Rows")}}, .rows = static_cast<int>(clusters.sizes.size())};
  for (const ClusterData::Feature& feature : clusters.features)
    grid.headings.push_back({toQt(feature.column.name)});
  grid.cell = [clusters](int cluster, int column) -> Grid::Cell {
    if (column == 0) return {QString::number(cluster), widgets::clusterColor(cluster)};
    if (column == 1) return {toQt(model::formatShare(clusters.sizes[cluster], clusters.rows))};
    return meanCell(clusters, cluster, column - 2);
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
              : tr("Try %1: inertia, and rows that changed cluster").arg(clustering.start + 1));
}

}  // namespace warplens::gui
