#include "app/gui/views/rows_panel.hpp"

#include <QApplication>
#include <QClipboard>

#include "compute/core/format.hpp"
#include "compute/rows/gather.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/rows_view.hpp"

namespace warplens::gui {

RowsPanel::RowsPanel(Session& session)
    : ViewPanel(tr("Table")),
      heading_(widgets::plainLabel({}, "heading")),
      size_(widgets::plainLabel({}, "muted")),
      view_(new widgets::RowsView),
      channel_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  addControl(heading_);
  addControl(size_, 1);
  addToPicture(view_, 1);
  connect(view_, &widgets::RowsView::pageWanted, this, &RowsPanel::fetchPage);
  connect(&channel_, &Channel::failed, &session, &Session::failed);
}

void RowsPanel::setTable(const QString& title, Table table, bool endsInClusters) {
  title_ = title;
  table_ = std::move(table);
  endsInClusters_ = endsInClusters;
  fetchPage();
}

void RowsPanel::fetchPage() {
  const auto fetch = [table = table_, first = view_->firstWanted(), count = view_->countWanted(),
                      clusters = endsInClusters_](const Executor& executor) {
    const Index start = std::clamp<Index>(table.rows() - count, 0, first);
    return widgets::Page{fetchRows(executor, table, start, count), start, table.rows(),
                         clusters ? static_cast<int>(table.columns.size()) - 1 : -1};
  };
  channel_.request(tr("Fetching rows"), fetch, [this, title = title_](widgets::Page page) {
    heading_->setText(title);
    size_->setText(widgets::toQt(formatCount(page.total, "row") + ", " +
                                 formatCount(std::ssize(page.rows.columns), "column")));
    view_->setPage(std::move(page));
  });
}

void RowsPanel::copy() const {
  if (const QString rows = view_->chosenRowsAsText(); !rows.isEmpty()) {
    QApplication::clipboard()->setText(rows);
  } else {
    ViewPanel::copy();
  }
}

}  // namespace warplens::gui
