#pragma once

#include "app/analyses/analysis.hpp"
#include "app/model/node.hpp"

namespace warplens::engine {

/// Validates a step, and runs its analysis on the rows that meet `where`. The context has a value for each of
/// its inputs, the data too.
analyses::Result runStep(const Executor& executor, const model::Node& step, const std::string& where,
                         analyses::RunContext context);

}  // namespace warplens::engine
