// Any row may be the neighbour of any other, so one rank searches among them all.
#pragma once

#include <functional>

#include "compute/neighbors/tree.hpp"

namespace warplens::neighbors {

/// Gathers the rows on the first rank, which builds their tree and calls `search` with an executor that is
/// alone. The others wait, and all get its error. Throws ParameterError for more than `mostRows`.
void searchOnFirstRank(const Executor& executor, const Stage& stage, const std::vector<Column>& columns,
                       const clustering::Points& measured,
                       const std::function<void(const Executor& alone, const Tree& tree)>& search);

}  // namespace warplens::neighbors
