#include "app/gui/tabs/table_details.hpp"

#include "app/gui/details/cluster_pages.hpp"
#include "app/gui/details/compare_page.hpp"
#include "app/gui/details/result_pages.hpp"
#include "app/gui/details/rows_page.hpp"
#include "app/gui/details/summary_page.hpp"
#include "app/gui/tabs/page_table.hpp"

namespace warplens::gui {
namespace {

/// The pages for the rows, the summary and the comparison stay whichever step is active.
constexpr int lastingPages = 3;

}  // namespace

TableDetails::TableDetails(Workspace& workspace, NodeId source, Selector& selector)
    : workspace_(&workspace),
      source_(source),
      selector_(&selector),
      rows_(new RowsPage(tr("Rows"), workspace, source)),
      compare_(new ComparePage(workspace, source)) {
  connect(this, &PagesPanel::pageChanged, this, &TableDetails::showWarning);
  connect(workspace_, &Workspace::statesChanged, this, &TableDetails::showWarning);
  connect(workspace.table(source), &LiveTable::columnsChanged, this, &TableDetails::showWarning);

  connect(rows_, &RowsPage::rowActivated, this, &TableDetails::takeTemplateFrom);
  addPage(rows_);
  addPage(new SummaryPage(workspace.jobs(), *workspace.table(source)));
  addPage(compare_);
}

void TableDetails::compareSelection(const std::string& clusters) {
  compare_->compareSelection(clusters);
  bringUp(compare_);
}

void TableDetails::setColoredColumn(const std::string& column) {
  rows_->setColoredColumn(column);
}

void TableDetails::showStep(std::optional<NodeId> step) {
  bringUp(page(0));
  while (pageCount() > lastingPages) removePage(page(lastingPages));
  step_ = step;
  if (step) addPagesOf(workspace_->document().at(*step));
  if (pageCount() > lastingPages) bringUp(page(lastingPages));
}

void TableDetails::addPagesOf(const model::Node& step) {
  for (const model::View& view : step.descriptor().views) {
    DetailPage* page = view.onlyFor != DataKind::volume
                           ? makePage({*workspace_, step.id, view}, {.selector = selector_})
                           : nullptr;
    if (page == nullptr) continue;
    if (const auto* profile = qobject_cast<ProfilePage*>(page)) {
      connect(profile, &ProfilePage::comparisonRequested, this, &TableDetails::compareSelection);
      connect(profile, &ProfilePage::projectionRequested, this,
              [this, id = step.id] { emit projectionRequested(id); });
    }
    if (const auto* matches = qobject_cast<MatchPage*>(page))
      connect(matches, &MatchPage::rowActivated, this, &TableDetails::takeTemplateFrom);
    if (const auto* list = qobject_cast<ListPage*>(page);
        list != nullptr && step.descriptor().replacesInput) {
      // With nothing to check, the user would rather see the changed rows.
      const auto showRowsIf = [this](bool isEmpty) {
        if (isEmpty) bringUp(rows_);
      };
      connect(list, &ListPage::listed, this, showRowsIf, Qt::SingleShotConnection);
    }
    addPage(page);
  }
}

void TableDetails::takeTemplateFrom(Index row) {
  if (!step_) return;
  if (const model::View* view =
          workspace_->document().at(*step_).descriptor().findView(model::ViewKind::matches, DataKind::table))
    workspace_->session().setParameters(*step_, {{view->field(model::Role::row), row}});
}

void TableDetails::showWarning() {
  QString warning = warningOfTable(workspace_->session(), source_);
  const auto consider = [&](std::optional<NodeId> step) {
    if (step && warning.isEmpty()) warning = warningOf(workspace_->state(*step));
  };
  if (currentIndex() >= lastingPages) {
    consider(step_);
  } else {
    for (const model::ColumnInfo& column : selector_->table().info().columns) consider(column.maker);
  }
  setWarning(warning);
}

}  // namespace warplens::gui
