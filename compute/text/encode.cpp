#include "compute/text/encode.hpp"

#include "compute/backend/cpu.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/text/share_dictionary.hpp"
#include "compute/text/text_pool.hpp"

namespace warplens {

Column encodeText(const Executor& executor, Index rows,
                  const std::function<std::string_view(Index)>& textAt) {
  TextPool pool;
  const auto tickets = hostBuffer<std::int32_t>(rows);
  pool.add(executor, rows, tickets.data(), textAt);
  return pool.finish(executor.alone(), tickets);
}

Column asText(const Executor& executor, const Column& column) {
  if (column.kind == ColumnKind::text) return column;
  const Column onHost = column.withValues(toHost(executor, column.values));
  std::vector<std::string> texts(onHost.values.size());
  cpu::forChunks(executor, std::ssize(texts), cpu::chunkSize, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) texts[row] = formatCell(onHost, row);
  });
  Column text = shareDictionary(executor, encodeText(executor, std::ssize(texts), [&](Index row) {
                                  return std::string_view(texts[row]);
                                }));
  text.name = column.name;
  return text.withValues(toDevice(executor, text.values));
}

}  // namespace warplens
