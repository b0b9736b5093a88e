#pragma once

#include "app/model/descriptor.hpp"
#include "app/model/node_state.hpp"

namespace warplens::model {

/// Gives what the window may take of a state from another machine. A result that the analysis's views cannot
/// draw becomes a failure, and one may settle only valid parameters that name no file.
NodeState vetted(NodeState state, const Descriptor& analysis, std::optional<DataKind> input);

}  // namespace warplens::model
