#pragma once

#include "app/analyses/analysis.hpp"
#include "app/model/node.hpp"

namespace warplens::engine {

/// Validates a step, and runs its analysis on the rows that meet `where`. `inputs` has a value for each of
/// its inputs.
analyses::Result runStep(const Executor& executor, const model::Node& step, const std::string& where,
                         std::map<std::string, analyses::Value> inputs,
                         const analyses::Preview& preview = {});

}  // namespace warplens::engine
