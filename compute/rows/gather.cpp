#include "compute/rows/gather.hpp"

#include "compute/backend/loops.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/rows/row_requests.hpp"
#include "compute/rows/rules.hpp"
#include "compute/rows/words.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens {
namespace {

template <class Rows>
Array gatherChosen(const Executor& executor, const Array& array, Rows choice) {
  auto bytes = executor.allocate<std::byte>(choice.size * sizeOf(array.type()));
  forEach(executor, choice.size, rows::GatherValues<Rows>{array.view(), choice, bytes.data()});

  Buffer<std::uint8_t> validBits;
  if (array.hasValidBits()) {
    validBits = executor.allocate<std::uint8_t>(divideUp(choice.size, 8));
    forEach(executor, validBits.size(), rows::GatherValidBits<Rows>{array.view(), choice, validBits.data()});
  }
  return {array.type(), std::move(bytes), std::move(validBits), array.rescale()};
}

Array scatter(const Executor& executor, const Array& array, const Buffer<Index>& rows, Index size) {
  auto bytes =
      executor.filled<std::byte>(size * sizeOf(array.type()), isFloat(array.type()) ? 0xFF : 0);  // NaN
  const auto absent = executor.filled<std::uint8_t>(size, 1);
  forEach(executor, rows.size(), rows::ScatterValues{array.view(), rows.data(), bytes.data(), absent.data()});
  return {array.type(), std::move(bytes),
          isFloat(array.type()) ? Buffer<std::uint8_t>() : validBitsOf(executor, absent), array.rescale()};
}

}  // namespace

Array gather(const Executor& executor, const Array& array, const Buffer<Index>& rows) {
  return gatherChosen(executor, array, rows::Choice{.list = rows.data(), .size = rows.size()});
}

Array gather(const Executor& executor, const Array& array, const Words& rows) {
  if (rows.wide) return gather(executor, array, rows.bytes.as<Index>());
  return gatherChosen(executor, array,
                      rows::NarrowChoice{rows.bytes.as<std::uint32_t>().data(), rows.size()});
}

Table gather(const Executor& executor, const Table& table, const Buffer<Index>& rows) {
  return withEachArray(table, [&](const Array& array) { return gather(executor, array, rows); });
}

Table scatter(const Executor& executor, const Table& table, const Buffer<Index>& rows, Index size) {
  return withEachArray(table, [&](const Array& array) { return scatter(executor, array, rows, size); });
}

Buffer<std::uint8_t> validBitsOf(const Executor& executor, const Buffer<std::uint8_t>& absent) {
  auto validBits = executor.allocate<std::uint8_t>(divideUp(absent.size(), 8));
  forEach(executor, validBits.size(), rows::PackPresence{absent.data(), absent.size(), validBits.data()});
  return validBits;
}

Table fetchRows(const Executor& executor, const Table& table, Index first, Index count) {
  const Partition partition = executor.shards().partitionOf(table.rows());
  const Index size = std::max<Index>(0, std::min(count, partition.total() - first));
  const Range held = Range{first, first + size}.within(partition.own());
  const rows::Choice choice{.first = held.begin - partition.own().begin, .size = held.size()};
  return replicate(executor, withEachArray(table, [&](const Array& array) {
                     return toHost(executor, gatherChosen(executor, array, choice));
                   }));
}

Table fetchRows(const Executor& executor, const Table& table, const std::vector<Index>& rows) {
  if (table.columns.empty()) return table;
  const RowRequests requests(executor, table.rows(), wordsOf(executor.upload(rows)));
  return withEachArray(table, [&](const Array& array) { return toHost(executor, requests.gather(array)); });
}

}  // namespace warplens
