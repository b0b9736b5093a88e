#include "app/gui/details/cluster_pages.hpp"

#include <QGuiApplication>
#include <QPushButton>
#include <format>

#include "app/gui/views/selector.hpp"
#include "base/expression/syntax.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/curve_plot.hpp"
#include "widgets/table/grid_view.hpp"

namespace warplens::gui {
namespace {

using project::ClusterPicture;
using widgets::Grid;
using widgets::toQt;

Grid::Cell meanCell(const ClusterPicture& clusters, int cluster, int column) {
  if (clusters.clustering.sizes[cluster] == 0) return {};
  const ColumnKind kind = clusters.kinds[column];
  const Spread& whole = clusters.clustering.whole[column];
  const auto spell = [&](double value) {
    // A far outlier inflates the deviation, which must not round every other mean to 0.
    const double precision = std::min(whole.deviation / 100, std::abs(value) / 100);
    return formatValue(kind, roundToPrecision(value, precision), clusters.timeZones[column]);
  };
  const double difference = clusters.difference(cluster, column);
  return {.text = toQt(
              std::format("{}  ({:+.1f} σ)", spell(clusters.clustering.mean(cluster, column)), difference)),
          .background = widgets::differenceTint(difference / 2),
          .toolTip = ProfilePage::tr("%1 standard deviations from the mean of all rows, %2")
                         .arg(difference, 0, 'f', 2)
                         .arg(toQt(spell(whole.mean)))};
}

}  // namespace

ProfilePage::ProfilePage(Session& session, StepId step, Selector& selector)
    : ResultPage(tr("Clusters"), session, step),
      view_(new widgets::GridView(tr("Clusters"))),
      project_(widgets::withRole(new QPushButton(tr("Project with PCA")), "link")) {
  setNote(tr("Each cluster's means"));
  project_->setToolTip(tr("Plot the rows along the two directions in which the clustered columns vary most"));
  addControl(project_);
  project_->hide();
  addPart(view_);
  connect(project_, &QPushButton::clicked, this, &ProfilePage::projectionRequested);
  const auto select = [step, &selector](const QModelIndex& index) {
    for (const std::string& column : selector.table().working().columnsMadeBy(step)) {
      selector.choose(std::format("{} == {}", expression::quoteName(column), index.row()),
                      QGuiApplication::keyboardModifiers());
    }
  };
  connect(view_, &widgets::GridView::rowChosen, this, select);
}

void ProfilePage::showResult(const std::shared_ptr<const project::Result>& result) {
  const auto& clusters = std::get<ClusterPicture>(result->picture);
  project_->setVisible(clusters.columns.size() > 2);
  Grid grid{.headings = {{tr("Cluster")}, {tr("Rows")}},
            .rows = static_cast<int>(clusters.clustering.sizes.size())};
  for (const std::string& column : clusters.columns) grid.headings.push_back({toQt(column)});
  grid.cell = [clusters](int cluster, int column) -> Grid::Cell {
    const Clustering& clustering = clusters.clustering;
    if (column == 0) return {QString::number(cluster), widgets::clusterColor(cluster)};
    if (column == 1)
      return {toQt(project::formatShare(clustering.sizes[cluster], clustering.whole.front().count))};
    return meanCell(clusters, cluster, column - 2);
  };
  view_->setGrid(std::move(grid));
}

QString ProfilePage::copiedText() const {
  return view_->asText();
}

ConvergencePage::ConvergencePage(Session& session, StepId step)
    : ResultPage(tr("Convergence"), session, step),
      inertia_(new widgets::CurvePlot(tr("Iteration"), tr("Inertia"))),
      moved_(new widgets::CurvePlot(tr("Iteration"), tr("Moved"))) {
  addPart(inertia_);
  addPart(moved_);
}

void ConvergencePage::showResult(const std::shared_ptr<const project::Result>& result) {
  const Clustering& clustering = std::get<ClusterPicture>(result->picture).clustering;
  QPolygonF inertia;
  QPolygonF moved;
  for (const KMeansIteration& one : clustering.history) {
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
