// Expressions over the rows of a table. A faulty one throws ParameterError with its place.
#pragma once

#include "base/expression/syntax.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"
#include "compute/groupby/groupby.hpp"

namespace warplens {

/// An unnamed column, of the type that the expression has.
Column derive(const Executor& executor, const Table& table, const expression::Formula& formula);

/// The rows where the condition is true; not those where it is missing.
Selection selectRows(const Executor& executor, const Table& table, const expression::Formula& formula);

/// Takes one call, such as count() or mean(x).
Measure deriveMeasure(const Executor& executor, const Table& table, const expression::Formula& formula);

/// How each function is called, such as "round(x, digits)", for completion.
std::vector<std::string> tableFunctions();

}  // namespace warplens
