#include "app/gui/details/details_panel.hpp"

#include <QApplication>
#include <QClipboard>
#include <QStackedWidget>
#include <QTabBar>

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
    : ViewPanel(tr("Details")),
      session_(&session),
      source_(source),
      selector_(&selector),
      tabs_(new QTabBar),
      headers_(new QStackedWidget),
      pages_(new QStackedWidget) {
  tabs_->setAccessibleName(tr("Details"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  headers_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  addControl(tabs_);
  addControl(headers_, 1);
  addToPicture(pages_, 1);
  connect(tabs_, &QTabBar::currentChanged, this, &DetailsPanel::bringUp);
  connect(session_, &Session::statusChanged, this, &DetailsPanel::showWarning);
  connect(session.table(source), &LiveTable::columnsChanged, this, &DetailsPanel::showWarning);

  auto* rows = new RowsPage(session, *session.table(source));
  connect(rows, &RowsPage::rowActivated, this, &DetailsPanel::takeTemplateFrom);
  addPage(rows);
  addPage(new SummaryPage(session.jobs(), *session.table(source)));
}

DetailPage* DetailsPanel::page(int index) const {
  return qobject_cast<DetailPage*>(pages_->widget(index));
}

void DetailsPanel::addPage(DetailPage* page) {
  pages_->addWidget(page);
  headers_->addWidget(page->header());
  tabs_->addTab(page->accessibleName());
}

void DetailsPanel::bringUp(int index) {
  pages_->setCurrentIndex(index);
  headers_->setCurrentIndex(index);
  showWarning();
}

void DetailsPanel::showStep(std::optional<StepId> step) {
  tabs_->setCurrentIndex(0);
  while (tabs_->count() > lastingPages) {
    tabs_->removeTab(lastingPages);
    delete page(lastingPages);
  }
  step_ = step;
  if (step) addPagesOf(session_->document().at(*step));
  tabs_->setCurrentIndex(tabs_->count() > lastingPages ? lastingPages : 0);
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
  QString warning;
  for (const StepId step : session_->document().stepsOf(source_)) {
    const bool isShown = tabs_->currentIndex() < lastingPages
                             ? !session_->table(source_)->working().columnsMadeBy(step).empty()
                             : step == step_;
    if (isShown && warning.isEmpty()) warning = session_->state(step).warning();
  }
  setWarning(warning);
}

void DetailsPanel::copy() const {
  if (const QString text = page(tabs_->currentIndex())->copiedText(); !text.isEmpty()) {
    QApplication::clipboard()->setText(text);
  } else {
    ViewPanel::copy();
  }
}

}  // namespace warplens::gui
