// What a brush asks at every move needs no interpreter: ranges of columns, and polygons over pairs of them,
// joined by "and".
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/expression/term.hpp"

namespace warplens::expression {

/// Sets the rows' flags, eight to a word, as the interpreter would. False if the condition is of another
/// kind.
bool selectBrushed(const Executor& executor, const Term& condition, const std::vector<Array>& inputs,
                   const Buffer<std::uint64_t>& flags);

}  // namespace warplens::expression
