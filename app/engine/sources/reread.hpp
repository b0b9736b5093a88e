// Reading data for steps that were made earlier, when its file or its reader may have been another.
#pragma once

#include "app/engine/runtime/late_executor.hpp"
#include "app/io/reading.hpp"
#include "app/model/document.hpp"

namespace warplens::engine {

/// Reads a file, pasted cells or generated data so that the names in its steps and its selection still mean
/// what they did. It notes whatever differs.
io::Contents readForSteps(LateExecutor& late, const model::Document& document, const model::Node& source,
                          const io::FirstColumnsSink& showFirstColumns);

}  // namespace warplens::engine
