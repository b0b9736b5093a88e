// Reading data for steps that were made earlier, when its file or its reader may have been another.
#pragma once

#include "app/io/reading.hpp"
#include "app/model/document.hpp"

namespace warplens::engine {

/// Reads a file, pasted cells or generated data so that the names in its steps and its selection still mean
/// what they did. It notes whatever differs.
io::Contents readForSteps(const Executor& executor, const model::Document& document,
                          const model::Node& source);

}  // namespace warplens::engine
