#pragma once

#include "compute/relate/correlate.hpp"

namespace warplens::relating {

/// Each r is over the kept rows that have both values finite.
Matrix pearson(const Executor& executor, const std::vector<Array>& columns, RowFilter rows);

}  // namespace warplens::relating
