#pragma once

#include "app/project/document.hpp"
#include "app/project/result.hpp"

namespace warplens::project {

/// Validates the step, and runs its analysis on the rows that meet its condition. Nothing is kept.
Result runStep(const Executor& executor, const Dataset& data, const Step& step, const Preview& preview = {});

/// A required field is still blank.
bool isIncomplete(const Step& step);
/// If its data is a table.
bool addsColumns(const Step& step);

}  // namespace warplens::project
