#pragma once

#include "app/gui/jobs/jobs.hpp"

namespace warplens::gui {

/// Runs the event loop until there has been no work for three turns of that length, or `gaveUp` says so. An
/// answer can change a layout, which asks for another, so one idle moment is not enough.
void waitUntilQuiet(const Jobs& jobs, std::chrono::milliseconds turn,
                    const std::function<bool()>& gaveUp = {});

}  // namespace warplens::gui
