#include "app/gui/details/details_panel.hpp"

#include "app/gui/details/cluster_pages.hpp"
#include "app/gui/details/result_pages.hpp"
#include "app/gui/details/rows_page.hpp"
#include "app/gui/details/summary_page.hpp"
#include "app/gui/details/sweep_page.hpp"

namespace warplens::gui {
namespace {

/// The rows and the summary.
constexpr int lastingPages = 2;

}  // namespace

DetailsPanel::DetailsPanel(Session& session, SourceId source, Selector& selector)
    : session_(&session), source_(source), selector_(&selector) {
  connect(this, &PagesPanel::pageChanged, this, &DetailsPanel::showWarning);
  connect(session_, &Session::statusChanged, this, &DetailsPanel::showWarning);
  connect(session.table(source), &LiveTable::columnsChanged, this, &DetailsPanel::showWarning);

  auto* rows = new RowsPage(tr("Rows"), session, source);
  connect(rows, &RowsPage::rowActivated, this, &DetailsPanel::takeTemplateFrom);
  addPage(rows);
  addPage(new SummaryPage(session.jobs(), *session.table(source)));
}

void DetailsPanel::showStep(std::optional<StepId> step) {
  bringUp(page(0));
  while (pageCount() > lastingPages) removePage(page(lastingPages));
  step_ = step;
  if (step) addPagesOf(session_->document().at(*step));
  if (pageCount() > lastingPages) bringUp(page(lastingPages));
}

void DetailsPanel::addPagesOf(const project::Step& step) {
  if (step.analysis == "kmeans") {
    auto* profile = new ProfilePage(*session_, step.id, *selector_);
    connect(profile, &ProfilePage::projectionRequested, this,
            [this, id = step.id] { emit projectionRequested(id); });
    addPage(profile);
    addPage(new SweepPage(*session_, step.id));
    addPage(new ConvergencePage(*session_, step.id));
  } else if (step.analysis == "pca") {
    addPage(
        new ListPage(tr("Loadings"), tr("The weight of each column in each component"), *session_, step.id));
  } else if (step.analysis == "dedup") {
    addPage(new RowsPage(tr("Kept rows"), *session_, step.id));
    addPage(new ListPage(tr("Most repeated"), tr("The pairs that occur more than once"), *session_, step.id));
  } else if (step.analysis == "match") {
    auto* matches = new MatchPage(*session_, step.id);
    connect(matches, &MatchPage::rowActivated, this, &DetailsPanel::takeTemplateFrom);
    addPage(matches);
  } else if (step.analysis == "shrink") {
    addPage(new ShrinkPage(*session_, step.id));
    addPage(new RowsPage(tr("Shrunk rows"), *session_, step.id));
  }
}

void DetailsPanel::takeTemplateFrom(Index row) {
  if (step_ && session_->document().at(*step_).analysis == "match")
    session_->setParameters(*step_, {{"template-row", row}, {"template", nullptr}});
}

void DetailsPanel::showWarning() {
  const std::optional<StepId> measuring = session_->document().at(source_).measuredBy;
  QString warning = measuring ? session_->state(*measuring).warning() : QString();
  for (const StepId step : session_->document().stepsOf(source_)) {
    const bool isShown = currentIndex() < lastingPages
                             ? !session_->table(source_)->working().columnsMadeBy(step).empty()
                             : step == step_;
    if (isShown && warning.isEmpty()) warning = session_->state(step).warning();
  }
  setWarning(warning);
}

}  // namespace warplens::gui
