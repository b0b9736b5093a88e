// What the steps that change a table in place have in common.

#pragma once

#include "app/analyses/analysis.hpp"
#include "base/expression/syntax.hpp"

namespace warplens::analyses {

/// Completes the descriptor of such a step.
model::Descriptor changingTable(model::Descriptor descriptor);

/// The field "column", which may be blank, so that a new step changes nothing until it is filled in.
Field changedColumnField(std::string help);

/// Gives the result of a step that is not filled in yet.
Result unchanged(const Executor& executor, const Table& table);

/// Puts the values of an expression in the place of a column, and says how many are missing now.
Result withColumnChanged(const Executor& executor, const Table& table, const std::string& name,
                         const expression::Formula& formula, const std::string& line);

}  // namespace warplens::analyses
