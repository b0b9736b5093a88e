// `x in (a, b, ...)`, which the parser gives as an "or" of equalities, as one search for each row.
#pragma once

#include "compute/expression/term.hpp"

namespace warplens::expression {

/// `node` is an "or". Those of its operands that compare one value with constants become one `member`.
Term typeCheckDisjunction(const Formula& formula, const Node& node, const Scope& scope);

}  // namespace warplens::expression
