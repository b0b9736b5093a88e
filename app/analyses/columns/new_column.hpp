// What the steps that work out one new column have in common.

#pragma once

#include "app/analyses/analysis.hpp"
#include "base/expression/syntax.hpp"

namespace warplens::analyses {

/// Completes the descriptor of such a step, which gets a field for the column's name.
model::Descriptor addingColumn(model::Descriptor descriptor);

Result newColumn(const Executor& executor, const Table& table, const expression::Formula& formula);

}  // namespace warplens::analyses
