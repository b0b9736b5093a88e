#include "compute/rows/gather.hpp"

#include "compute/backend/loops.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/rows/rules.hpp"

namespace warplens {
namespace {

Array gather(const Executor& executor, const Array& array, rows::Choice choice) {
  auto bytes = executor.allocate<std::byte>(choice.size * sizeOf(array.type()));
  forEach(executor, choice.size, rows::GatherValues{array.view(), choice, bytes.data()});

  Buffer<std::uint8_t> validBits;
  if (array.hasValidBits()) {
    validBits = executor.allocate<std::uint8_t>(divideUp(choice.size, 8));
    forEach(executor, validBits.size(), rows::GatherValidBits{array.view(), choice, validBits.data()});
  }
  return {array.type(), std::move(bytes), std::move(validBits), array.rescale()};
}

}  // namespace

Array gather(const Executor& executor, const Array& array, const Buffer<Index>& rows) {
  return gather(executor, array, rows::Choice{.list = rows.data(), .size = rows.size()});
}

Table gather(const Executor& executor, const Table& table, const Buffer<Index>& rows) {
  Table result;
  for (const Column& column : table.columns) {
    result.columns.push_back(column.withValues(gather(executor, column.values, rows)));
  }
  return result;
}

Table fetchRows(const Executor& executor, const Table& table, Index first, Index count) {
  const rows::Choice choice{.first = first,
                            .size = std::max<Index>(0, std::min(count, table.rows() - first))};
  Table page;
  for (const Column& column : table.columns) {
    page.columns.push_back(column.withValues(toHost(executor, gather(executor, column.values, choice))));
  }
  return page;
}

}  // namespace warplens
