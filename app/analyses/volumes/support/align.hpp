#pragma once

#include "app/analyses/analysis.hpp"

namespace warplens::analyses {

/// Crops a step's volumes, masks and labels to the voxels that all of them have. One that is of other data,
/// by `names`, must fit the step's data, and takes its geometry. Throws ParameterError, with its name, if it
/// does not. Gives the notes that the user should see.
[[nodiscard]] std::vector<std::string> alignInputs(const Executor& executor,
                                                   std::map<std::string, Value>& inputs,
                                                   const std::map<std::string, std::string>& names);

}  // namespace warplens::analyses
