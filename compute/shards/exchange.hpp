// Moves the rows of arrays between ranks. All of it is collective, but for the functions named `own`.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Sends the elements in `outgoing[r]` to each rank r. Gives those that came, in the order of their senders.
/// The result is on the device of `array`, which may be the host.
Array exchangeRanges(const Executor& executor, const Array& array, const std::vector<Range>& outgoing);

/// Gives where the elements from each rank lie in what `exchangeRanges` gives, which is the way back.
std::vector<Range> incomingRanges(const Shards& shards, const std::vector<Range>& outgoing);

/// Gives any range of the elements of all ranks. Each rank may want another, or an empty one.
Array fetchRange(const Executor& executor, const Array& array, Range wanted);
Table fetchRange(const Executor& executor, const Table& table, Range wanted);

template <class T>
Buffer<T> exchangeRanges(const Executor& executor, const Buffer<T>& values, std::vector<Range> outgoing) {
  for (Range& range : outgoing) range = range.times(sizeof(T));
  const Array bytes(values.template as<std::uint8_t>());
  return exchangeRanges(executor, bytes, outgoing).bytes().template as<T>();
}

template <class T>
Buffer<T> fetchRange(const Executor& executor, const Buffer<T>& values, Range wanted) {
  const Array bytes(values.template as<std::uint8_t>());
  return fetchRange(executor, bytes, wanted.times(sizeof(T))).bytes().template as<T>();
}

inline Index totalRows(const Executor& executor, const Table& table) {
  return executor.shards().sum(table.rows());
}

inline Index totalSize(const Executor& executor, const Array& array) {
  return executor.shards().sum(array.size());
}

/// Gives every rank all rows, for work with `executor.alone()`. It is for tables that are known to be small.
Table replicate(const Executor& executor, const Table& table);
Array replicate(const Executor& executor, const Array& array);

/// Gives a copy of some of this rank's elements, or the array itself if that is all of them.
Array ownRange(const Executor& executor, const Array& array, Range range);

/// Gives this rank's even share of a table that every rank has whole.
Table ownShare(const Executor& executor, const Table& whole);

}  // namespace warplens
