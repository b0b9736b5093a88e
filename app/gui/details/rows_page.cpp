#include "app/gui/details/rows_page.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <format>
#include <numeric>
#include <span>

#include "app/project/conditions.hpp"
#include "base/format.hpp"
#include "compute/backend/primitives.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/table/clipboard.hpp"
#include "widgets/table/rows_view.hpp"

namespace warplens::gui {
namespace {

using Rows = std::optional<Buffer<Index>>;

/// `rows` are those to scroll through, if not all in their order.
widgets::Page makePage(const Executor& executor, const Table& table, const Rows& rows,
                       const std::optional<Selection>& marked, Index first, Index count) {
  widgets::Page page{.total = rows ? rows->size() : table.rows()};
  count = std::min(count, page.total);
  page.first = std::min(first, page.total - count);
  if (rows) page.places = executor.download(rows->data() + page.first, count);
  const auto fetch = [&](const Table& from) {
    return rows ? fetchRows(executor, from, page.places) : fetchRows(executor, from, page.first, count);
  };
  page.rows = fetch(table);
  if (marked) {
    const Table flags = fetch({{{.values = Array(marked->flags)}}});
    std::copy_n(flags.columns.front().values.view().typed<std::uint8_t>(), count,
                std::back_inserter(page.selected));
  }
  return page;
}

}  // namespace

/// Keeps the selected rows in their order, so that scrolling does not find them again. For the worker alone.
class RowsPage::Filter {
 public:
  Rows apply(const Executor& executor, const Rows& order, const std::optional<Selection>& selection) {
    const Buffer<Index> listed = order.value_or(Buffer<Index>{});
    const Buffer<std::uint8_t> flags = selection.value_or(Selection{}).flags;
    if (listed.data() != order_.data() || flags.data() != flags_.data()) {
      Rows kept = order;
      if (selection)
        kept = order ? keepSelected(executor, *order, *selection) : positionsOfOnes(executor, flags);
      kept_ = kept;
      order_ = listed;
      flags_ = flags;
    }
    return kept_;
  }

 private:
  /// Held, so that no other buffer can have their addresses.
  Buffer<Index> order_;
  Buffer<std::uint8_t> flags_;
  Rows kept_;
};

RowsPage::RowsPage(const QString& title, Session& session)
    : DetailPage(title),
      filter_(std::make_shared<Filter>()),
      onlySelected_(new QCheckBox(tr("Only selected"))),
      view_(new widgets::RowsView),
      sorting_(session.jobs(), Lane::lengthy, Channel::Outdated::finishesIfQuick),
      fetching_(session.jobs(), Lane::views, Channel::Outdated::finishes),
      revealing_(session.jobs(), Lane::views, Channel::Outdated::finishes),
      choosing_(session.jobs(), Lane::views, Channel::Outdated::finishes),
      copying_(session.jobs(), Lane::views, Channel::Outdated::finishes) {
  addControl(onlySelected_);
  onlySelected_->hide();
  addPart(view_);
  connect(onlySelected_, &QCheckBox::toggled, this, [this] {
    view_->clearChosen();
    view_->scrollTo(0);
    fetchPage();
  });
  connect(view_, &widgets::RowsView::pageWanted, this, &RowsPage::fetchPage);
  connect(view_, &widgets::RowsView::sortRequested, this, &RowsPage::sortBy);
  connect(view_, &widgets::RowsView::rowActivated, this, &RowsPage::rowActivated);
  const auto keepOrder = [this] { wanted_ = asked_ = sorted_; };
  connect(&sorting_, &Channel::cancelled, this, keepOrder);
  connect(&sorting_, &Channel::failed, this, keepOrder);
  for (const Channel* channel : {&sorting_, &fetching_, &choosing_, &copying_})
    connect(channel, &Channel::failed, &session, &Session::failed);
}

RowsPage::RowsPage(const QString& title, Session& session, SourceId source) : RowsPage(title, session) {
  LiveTable& table = *session.table(source);
  const auto takeColumns = [this, &table] {
    Table shown = table.whole();
    std::ranges::rotate(shown.columns, shown.columns.end() - table.working().addedCount());
    setTable(std::move(shown));
  };
  takeColumns();
  connect(&table, &LiveTable::columnsChanged, this, takeColumns);
  connect(&table, &LiveTable::selectionChanged, this, [this, &table] {
    if (isFiltered()) view_->clearChosen();  // Other rows are about to take their places.
    selection_ = table.selection();
    onlySelected_->setVisible(selection_.has_value());
    invalidate();
  });
  if (session.volumeOf(source)) linkToObjects(table);
}

void RowsPage::linkToObjects(LiveTable& table) {
  ofObjects_ = true;
  connect(view_, &widgets::RowsView::rowsChosen, this, [this, &table] {
    if (isFiltered()) return;  // The other rows would vanish from under the mouse.
    const auto makeCondition = [places = chosenPlaces()](const Executor& executor) {
      std::vector<Index> labels = places(executor);
      for (Index& label : labels) ++label;
      return project::labelsCondition(std::move(labels));
    };
    choosing_.request(tr("Selecting the objects"), makeCondition, [this, &table](std::string condition) {
      table.select(chosen_ = std::move(condition));
    });
  });
  connect(&table, &LiveTable::selectionChanged, this, [this, &table] {
    if (table.condition() == chosen_ && !chosen_.empty()) return;
    chosen_.clear();
    view_->clearChosen();
    revealSelection();
  });
}

void RowsPage::revealSelection() {
  revealing_.invalidate();
  if (!selection_ || selection_->count != 1 || onlySelected_->isChecked()) return;
  revealing_.request(
      tr("Finding the row"),
      [order = sortedRows_, selection = *selection_](const Executor& executor) {
        return executor
            .download(order ? placesOfSelected(executor, *order, selection)
                            : positionsOfOnes(executor, selection.flags))
            .front();
      },
      [this](Index row) { view_->reveal(row); });
}

RowsPage::RowsPage(const QString& title, Session& session, StepId step) : RowsPage(title, session) {
  const auto takeOutput = [this, &session, step](StepId changed) {
    if (const auto& result = session.state(step).result; result && changed == step)
      setTable(std::get<Table>(result->output));
  };
  takeOutput(step);
  connect(&session, &Session::resultChanged, this, takeOutput);
}

void RowsPage::setTable(Table table) {
  if (table.rows() != table_.rows()) {
    view_->clearChosen();
    choosing_.invalidate();
    sorting_.invalidate();
    sortedRows_.reset();
    sorted_ = asked_ = {};
  }
  table_ = std::move(table);
  invalidate();
}

// Ascending, then descending, then as it was read.
void RowsPage::sortBy(int column) {
  const std::string& name = view_->page().rows.columns[column].name;
  if (wanted_.column != name) {
    wanted_ = {name};
  } else {
    wanted_ = wanted_.descending ? Order{} : Order{name, true};
  }
  view_->scrollTo(0);
  refresh();
}

void RowsPage::refresh() {
  const Column* column = table_.find(wanted_.column);
  if (column == nullptr) {
    if (sortedRows_) view_->clearChosen();
    sorting_.invalidate();
    sortedRows_.reset();
    wanted_ = asked_ = sorted_ = {};
  } else if (wanted_.array = column->values.id(); std::exchange(asked_, wanted_) != wanted_) {
    sorting_.request(
        tr("Sorting"),
        [values = column->values, descending = wanted_.descending](const Executor& executor) {
          return sortedRows(executor, values, descending);
        },
        [this, order = wanted_](Buffer<Index> rows) {
          view_->clearChosen();
          sorted_ = order;
          sortedRows_ = std::move(rows);
          fetchPage();
        });
  }
  fetchPage();
}

void RowsPage::fetchPage() {
  if (table_.columns.empty()) return;
  const bool filtered = isFiltered();
  const auto fetch = [table = table_, order = sortedRows_, selection = selection_, filtered, filter = filter_,
                      first = view_->firstWanted(), count = view_->countWanted()](const Executor& executor) {
    return makePage(executor, table, filter->apply(executor, order, filtered ? selection : std::nullopt),
                    filtered ? std::nullopt : selection, first, count);
  };
  fetching_.request(tr("Fetching rows"), fetch, [this, order = sorted_](widgets::Page page) {
    if (const Column* column = page.rows.find(order.column))
      page.sortColumn = static_cast<int>(column - page.rows.columns.data());
    page.descending = order.descending;
    page.isMeasured = ofObjects_;
    // Objects are listed in half the width.
    const std::string columns = ofObjects_ ? "" : ", " + formatCount(std::ssize(page.rows.columns), "column");
    setNote(widgets::toQt(formatCount(page.total, "row") + columns));
    view_->setPage(std::move(page));
  });
}

bool RowsPage::isFiltered() const {
  return selection_ && onlySelected_->isChecked();
}

std::function<std::vector<Index>(const Executor&)> RowsPage::chosenPlaces() const {
  return [order = sortedRows_, selection = isFiltered() ? selection_ : std::nullopt, filter = filter_,
          ranges = view_->chosen().ranges()](const Executor& executor) {
    const Rows rows = filter->apply(executor, order, selection);
    std::vector<Index> places;
    for (const auto& [first, end] : ranges) {
      const Index count = std::max<Index>(0, (rows ? std::min(end, rows->size()) : end) - first);
      places.resize(places.size() + count);
      const std::span added = std::span(places).last(count);
      if (rows) {
        executor.copy(added.data(), rows->data() + first, count);
      } else {
        std::iota(added.begin(), added.end(), first);
      }
    }
    return places;
  };
}

bool RowsPage::copy() {
  const Index rows = view_->chosen().count();
  if (rows == 0) return false;
  const auto makeText = [rows, table = table_, places = chosenPlaces(),
                         guards = widgets::guardsFormulas()](const Executor& executor) {
    constexpr Index mostCells = 5'000'000;
    if (rows > mostCells / std::ssize(table.columns)) {
      throw Error(
          std::format("nothing was copied, because {} have more than the {} that the clipboard takes; export "
                      "them instead",
                      formatCount(rows, "row"), formatCount(mostCells, "cell")));
    }
    return widgets::clipboardText(fetchRows(executor, table, places(executor)), guards);
  };
  copying_.request(tr("Copying rows"), makeText,
                   [](const QString& text) { QApplication::clipboard()->setText(text); });
  return true;
}

}  // namespace warplens::gui
