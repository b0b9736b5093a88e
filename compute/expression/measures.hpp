// The measures of groups, as the language writes them: count(), mean(x), quantile(x, 0.9).

#pragma once

#include <functional>

#include "base/expression/syntax.hpp"
#include "compute/groupby/groupby.hpp"

namespace warplens::expression {

/// `min` and `max` of several values are no measures.
bool isMeasure(const Node& node);

/// The measure is named by its text, and its values come from `columnOf`. Throws UsageError if the node is
/// none.
Measure measureOf(const Formula& formula, const Node& node,
                  const std::function<Column(const Node&)>& columnOf);

}  // namespace warplens::expression
