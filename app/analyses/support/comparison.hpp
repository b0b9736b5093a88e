#pragma once

#include <functional>

#include "app/model/queries/compare_queries.hpp"
#include "compute/relate/compare.hpp"

namespace warplens::analyses {

/// Ranks a table's columns by how they set apart the rows of two conditions. If the second is empty, it
/// stands for all other rows. The window's `select` and `prepare` remember what they have given.
model::Comparison compareSides(const Executor& executor, const Table& table,
                               const std::array<std::string, 2>& conditions,
                               const std::function<Selection(const std::string& condition)>& select,
                               const std::function<ComparableColumn(const Column&)>& prepare);

}  // namespace warplens::analyses
