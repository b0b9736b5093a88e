#pragma once

#include "app/gui/session/workspace.hpp"

namespace warplens::gui {

/// Adds a step with the parameters that suit the data, and with `changes` in place of those.
NodeId addSuggestedStep(model::Document& document, const Workspace& workspace, NodeId data,
                        const std::string& analysis, const Json& changes);

/// Adds the steps that make opening show something, and marks the data as opened. That goes into all of the
/// history, so that undo never stops in between. Gives the step to show.
NodeId addFirstSteps(Workspace& workspace, NodeId data, const std::optional<FirstStep>& first);

}  // namespace warplens::gui
