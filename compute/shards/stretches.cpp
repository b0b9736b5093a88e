#include "compute/shards/stretches.hpp"

#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

Table withoutLaterRows(Table table, Index rows) {
  for (Column& column : table.columns) {
    const Array& values = column.values;
    column.values = {values.type(), values.bytes().first(rows * sizeOf(values.type())), values.validBits(),
                     values.rescale()};
  }
  return table;
}

/// Wide loads need a buffer's own alignment, so rows that begin elsewhere in one are copied, a few at a time.
void forCopiedStretches(const Executor& executor, const Table& table, Range rows, Index firstHeld,
                        Index runRows, const StretchWork& work) {
  constexpr Index mostBytes = Index{32} << 20;
  Index runBytes = 0;
  for (const Column& column : table.columns) runBytes += runRows * sizeOf(column.values.type());
  const Index step = divideUp(std::min(mostBytes, executor.pieceBytes()), runBytes) * runRows;
  for (Index first = rows.begin; first < rows.end; first += step) {
    const Range held{first - firstHeld, std::min(first + step, rows.end) - firstHeld};
    Table stretch = table;
    for (Column& column : stretch.columns) column.values = ownRange(executor, column.values, held);
    work(stretch, first);
  }
}

}  // namespace

void forAlignedStretches(const Executor& executor, const Table& table, Index runRows,
                         const StretchWork& work) {
  const Partition partition = executor.shards().partitionOf(table.rows());
  const Range own = partition.own();
  const auto nextRun = [&](Index row) {
    return std::min(divideUp(row, runRows) * runRows, partition.total());
  };
  // A run belongs to the rank that holds its first row.
  const Range taken{nextRun(own.begin), nextRun(own.end)};
  const bool crossesSeam = !taken.empty() && taken.end > own.end;
  const Range held{taken.begin, crossesSeam ? own.end / runRows * runRows : taken.end};

  if (executor.shards().any(crossesSeam)) {
    const Table seam = fetchRange(executor, table, {held.end, taken.end});
    if (crossesSeam) work(seam, held.end);
  }
  if (held.empty()) return;
  if (held.begin == own.begin) {
    work(withoutLaterRows(table, held.size()), held.begin);
  } else {
    forCopiedStretches(executor, table, held, own.begin, runRows, work);
  }
}

}  // namespace warplens
