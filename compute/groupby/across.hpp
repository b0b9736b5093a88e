// The global numbers of groups and of their rows. All of it is collective.
#pragma once

#include "compute/groupby/groupby.hpp"

namespace warplens::groupby {

/// Gives each of this rank's rows the number of its group among all groups.
Buffer<Index> groupOfEachRow(const Executor& executor, const Grouping& grouping);

/// Takes each slot's first row among the `held` of this rank, and gives each of the own groups its first
/// among the rows of all.
Buffer<Index> firstRowsOfGroups(const Executor& executor, const Homes& homes,
                                const Buffer<Index>& firstOfSlot, Index held);

}  // namespace warplens::groupby
