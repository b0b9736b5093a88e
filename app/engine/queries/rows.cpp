#include "app/engine/queries/rows.hpp"

#include <numeric>

#include "app/analyses/support/describe.hpp"
#include "compute/rows/across.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::engine {
namespace {

constexpr const char* orderPurpose = "order";

/// Gives the table that a grid shows: a step's output, or data with the added columns first, so that they are
/// in sight.
Table tableOf(const Snapshot& snapshot, model::NodeId id) {
  if (!snapshot.document().has(id) || !snapshot.document().at(id).isData())
    return std::get<Table>(snapshot.result(id).result.output);
  const JoinedTable& joined = snapshot.table(id);
  Table table = joined.table;
  const auto added = std::ranges::count_if(
      joined.columns, [](const model::ColumnInfo& column) { return column.maker.has_value(); });
  std::ranges::rotate(table.columns, table.columns.end() - added);
  return table;
}

}  // namespace

ListedRows::ListedRows(const QueryContext& context, const model::RowList& list)
    : executor_(&context.executor),
      table_(tableOf(context.snapshot, list.table)),
      size_(totalRows(context.executor, table_)),
      selected_(shownSelection(context.executor, context.snapshot, list.table, list.condition)) {
  Memo& memo = context.snapshot.memo(list.table);
  if (list.order) rows_ = memo.find<Buffer<Index>>(*executor_, orderPurpose, *list.order);
  if (rows_ && executor_->shards().sum(rows_->size()) != size_) rows_.reset();
  isSorted_ = rows_ != nullptr;
  if (!selected_ || !list.onlySelected) return;

  const KeyedSelection kept = *selected_;
  selected_.reset();
  rows_ = memo.get(*executor_, "selected rows", keyOf(kept.key, isSorted_ ? list.order.value_or(0) : 0), [&] {
    return rows_ ? keepSelected(*executor_, *rows_, kept.selection)
                 : positionsAcross(*executor_, kept.selection.flags);
  });
  size_ = executor_->shards().sum(rows_->size());
}

std::vector<Index> ListedRows::places(Index first, Index end) const {
  first = std::clamp<Index>(first, 0, size_);
  end = std::clamp(end, first, size_);
  if (rows_) return executor_->download(fetchRange(*executor_, *rows_, {first, end}));
  std::vector<Index> found(end - first);
  std::iota(found.begin(), found.end(), first);
  return found;
}

model::RowPage ListedRows::page(Index first, Index count) const {
  count = std::clamp<Index>(count, 0, size_);
  first = std::clamp<Index>(first, 0, size_ - count);
  const std::vector<Index> listed = rows_ ? places(first, first + count) : std::vector<Index>();
  const auto fetch = [&](const Table& from) {
    return rows_ ? fetchRows(*executor_, from, listed) : fetchRows(*executor_, from, first, count);
  };
  model::RowPage page = pageOf(fetch(table_));
  page.first = first;
  page.total = size_;
  page.places = listed;
  page.isSorted = isSorted_;
  if (selected_) {
    const Table flags = fetch({{{.values = Array(selected_->selection.flags)}}});
    std::copy_n(flags.columns.front().values.view().typed<std::uint8_t>(), count,
                std::back_inserter(page.selected));
  }
  return page;
}

std::optional<Index> ListedRows::placeOfOnlySelected() const {
  if (!selected_ || selected_->selection.count != 1) return std::nullopt;
  const Selection& one = selected_->selection;
  const Buffer<Index> own =
      rows_ ? placesOfSelected(*executor_, *rows_, one) : positionsAcross(*executor_, one.flags);
  return executor_->shards().concatenated(executor_->download(own)).front();
}

model::RowPage pageOf(const Table& rows) {
  constexpr std::size_t longestText = 4000;
  model::RowPage page{.cells = std::vector<std::vector<model::Cell>>(rows.rows()), .total = rows.rows()};
  for (const Column& column : rows.columns) {
    page.columns.push_back(analyses::describeColumn(column));
    for (Index row = 0; row < rows.rows(); ++row) {
      page.cells[row].push_back(
          {formatCell(column, row).substr(0, longestText), column.values.view().value(row)});
    }
  }
  return page;
}

model::SortQuery::Answer answer(const QueryContext& context, const model::SortQuery& query) {
  const Snapshot& snapshot = context.snapshot;
  const Table table = tableOf(snapshot, query.table);
  const Column* column = table.find(query.column);
  if (column == nullptr) throw NotComputed();
  // Each rank numbers its arrays in its own way, and the window must name one order to all of them.
  const Key key = keyOf(context.executor.shards().broadcast(column->values.id()),
                        snapshot.result(query.table).key(), query.descending);
  const auto sort = [&] {
    Buffer<Index> rows = sortedRows(context.executor, column->values, query.descending);
    context.executor.finish();
    return rows;
  };
  // Two orders are kept, since the grid scrolls through the previous one until it gets this answer.
  snapshot.memo(query.table).get(context.executor, orderPurpose, key, sort, 2);
  return key;
}

model::RowsQuery::Answer answer(const QueryContext& context, const model::RowsQuery& query) {
  return ListedRows(context, query.list).page(query.first, query.count);
}

model::FindRowQuery::Answer answer(const QueryContext& context, const model::FindRowQuery& query) {
  return ListedRows(context, query.list).placeOfOnlySelected();
}

}  // namespace warplens::engine
