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

Array scatter(const Executor& executor, const Array& array, const Buffer<Index>& rows, Index size) {
  auto bytes =
      executor.filled<std::byte>(size * sizeOf(array.type()), isFloat(array.type()) ? 0xFF : 0);  // NaN
  const auto absent = executor.filled<std::uint8_t>(size, 1);
  forEach(executor, rows.size(), rows::ScatterValues{array.view(), rows.data(), bytes.data(), absent.data()});
  return {array.type(), std::move(bytes),
          isFloat(array.type()) ? Buffer<std::uint8_t>() : validBitsOf(executor, absent), array.rescale()};
}

template <class Change>
Table withEachArray(Table table, const Change& change) {
  for (Column& column : table.columns) column.values = change(column.values);
  return table;
}

Table fetch(const Executor& executor, const Table& table, rows::Choice choice) {
  return withEachArray(table,
                       [&](const Array& array) { return toHost(executor, gather(executor, array, choice)); });
}

}  // namespace

Array gather(const Executor& executor, const Array& array, const Buffer<Index>& rows) {
  return gather(executor, array, rows::Choice{.list = rows.data(), .size = rows.size()});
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
  return fetch(executor, table,
               {.first = first, .size = std::max<Index>(0, std::min(count, table.rows() - first))});
}

Table fetchRows(const Executor& executor, const Table& table, const std::vector<Index>& rows) {
  const Buffer<Index> list = executor.upload(rows);
  return fetch(executor, table, {.list = list.data(), .size = list.size()});
}

}  // namespace warplens
