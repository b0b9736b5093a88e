#include "app/io/funnel.hpp"

#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::io {

std::vector<Range> piecesForFirst(const Shards& shards, Index total, Index elementBytes, Index unit) {
  if (shards.isAlone() || total == 0) return {{0, total}};
  constexpr Index bytesPerPiece = Index{64} << 20;
  const Index wanted = std::min(bytesPerPiece / elementBytes, total / shards.count());
  const Index step = std::max<Index>(1, wanted / unit) * unit;
  std::vector<Range> pieces(divideUp(total, step));
  if (!shards.isFirst()) return pieces;
  for (Index i = 0; i < std::ssize(pieces); ++i) pieces[i] = {i * step, std::min(total, (i + 1) * step)};
  return pieces;
}

void funnelRows(const Executor& executor, const Table& table, Index unit,
                const std::function<void(const Table&, Index)>& take) {
  const Shards& shards = executor.shards();
  Index rowBytes = 0;
  for (const Column& column : table.columns) rowBytes += sizeOf(column.values.type());
  for (const Range rows : piecesForFirst(shards, totalRows(executor, table), rowBytes, unit)) {
    const Table piece = fetchRange(executor, table, rows);
    if (shards.isFirst()) take(piece, rows.begin);
  }
}

void funnelPages(const Executor& executor, const Table& table, Index rows,
                 const std::function<void(const Table&, Index)>& take) {
  const Index total = totalRows(executor, table);
  funnelRows(executor, table, 1, [&](const Table& piece, Index firstRow) {
    for (Index row = 0; row < piece.rows(); row += rows) {
      executor.report("Writing", firstRow + row, total);
      take(fetchRows(executor.alone(), piece, row, rows), firstRow + row);
    }
  });
}

void replaceOnFirst(const Shards& shards, void (*replace)(const std::filesystem::path&, const PathWriter&),
                    const std::filesystem::path& path, const PathWriter& write) {
  shards.together([&] { shards.isFirst() ? replace(path, write) : write({}); });
}

}  // namespace warplens::io
