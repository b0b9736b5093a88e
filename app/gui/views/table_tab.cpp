#include "app/gui/views/table_tab.hpp"

#include <QSplitter>

#include "app/gui/views/histogram_panel.hpp"
#include "app/gui/views/rows_panel.hpp"
#include "app/gui/views/scatter_panel.hpp"
#include "app/project/catalogue.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/histogram_plot.hpp"

namespace warplens::gui {

TableTab::TableTab(Session& session, SourceId source)
    : DataTab(session, source), histograms_(split(Qt::Vertical, {}, {})) {
  QWidget* plots = histograms_;
  if (session.source(source).columnsByInterest.size() >= 2) {
    scatter_ = makeView<ScatterPanel>(source);
    plots = split(Qt::Horizontal, {scatter_, histograms_}, {63, 37});
  }
  rows_ = makeView<RowsPanel>();
  setContent(split(Qt::Vertical, {plots, rows_}, {71, 29}));
  rows_->setTable(tr("Table"), std::get<Table>(session.source(source).data()), false);
}

void TableTab::stepAdded(const project::Step& step) {
  if (step.analysis != "histogram") return;
  histograms_->addWidget(makeView<HistogramPanel>(step, new widgets::HistogramPlot));
  histograms_->setSizes(QList<int>(histograms_->count(), 1000));
}

void TableTab::stepChanged(const project::Step& step) {
  const StepState& state = session().state(step.id);
  if (scatter_ != nullptr && state.result &&
      std::holds_alternative<project::ClusterPicture>(state.result->picture)) {
    scatter_->setWarning(state.warning());
  }
  showRows();
}

void TableTab::resultChanged(const project::Step& /*step*/, const project::Result& result) {
  const auto* clusters = std::get_if<project::ClusterPicture>(&result.picture);
  if (clusters != nullptr && scatter_ != nullptr) scatter_->setClusters(*clusters);
}

void TableTab::showRows() {
  const OpenSource& opened = session().source(source());
  if (!opened.activeStep) return;
  auto result = session().state(*opened.activeStep).result;
  // A histogram's output is its bins, which its own view shows.
  if (result && std::holds_alternative<project::HistogramPicture>(result->picture)) result = nullptr;
  rows_->setWarning(result ? session().state(*opened.activeStep).warning() : QString());
  if (result == std::exchange(shown_, result)) return;

  const std::string& title =
      project::findAnalysis(session().document().at(*opened.activeStep).analysis).title;
  rows_->setTable(result ? tr("%1 result").arg(widgets::toQt(title)) : tr("Table"),
                  std::get<Table>(result ? result->output : opened.data()),
                  result && std::holds_alternative<project::ClusterPicture>(result->picture));
}

}  // namespace warplens::gui
