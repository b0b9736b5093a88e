// Gather and sort over all ranks. All of it is collective, and a row's number is global.
#pragma once

#include "compute/backend/primitives.hpp"
#include "compute/core/table.hpp"

namespace warplens {

/// Gives each rank the elements at its `rows`, in that order, whoever holds them. A row travels once to each
/// rank that asks for it, however often that asks.
Array gatherAcross(const Executor& executor, const Array& array, const Buffer<Index>& rows);
Table gatherAcross(const Executor& executor, const Table& table, const Buffer<Index>& rows);

template <class T>
Buffer<T> gatherAcross(const Executor& executor, const Buffer<T>& values, const Buffer<Index>& rows) {
  return gatherAcross(executor, Array(values), rows).bytes().template as<T>();
}

/// Does `sortByKey` to the words of all ranks, which must agree on `bits` and the widths. It is stable, and
/// leaves the words shared out `evenly` even if all keys are equal.
void sortAcross(const Executor& executor, Words& keys, Words& values, int bits);

/// This rank holds `held` rows. Gives the local positions of those that any rank has in its `rows`.
Buffer<Index> ownRowsAmong(const Executor& executor, const Buffer<Index>& rows, Index held);

/// Gives the global positions of this rank's ones, ascending.
Buffer<Index> positionsAcross(const Executor& executor, const Buffer<std::uint8_t>& flags);

/// Adds `offset` to each row in place, as from local to global. It is not collective.
void shiftRows(const Executor& executor, const Buffer<Index>& rows, Index offset);

}  // namespace warplens
