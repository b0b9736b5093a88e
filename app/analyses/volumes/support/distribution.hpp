// How sizes and thicknesses are distributed.
#pragma once

#include "app/analyses/volumes/support/foreground.hpp"

namespace warplens::analyses {

/// Adds D10, D50 and D90: the lengths below which those percentages of the volume lie.
void addDeciles(const model::Distribution& distribution, const std::string& unit, Result& result);

model::Output distributionOutput();
/// `counted` names the column of the counts.
Maker distributionMaker(const model::Distribution& distribution, const std::string& counted);

/// A step that makes a map has the voxels that it measured in this output.
inline constexpr const char* measuredMask = "mask";

/// Gives the result of a step whose output has a length for each voxel of the foreground.
Result describeMap(const Executor& executor, const Foreground& foreground, const Array& lengths,
                   const std::string& name, const Json& parameters);
/// Gives the foreground, or its inverse if the parameters of such a step ask for that.
Foreground measuredSide(const Executor& executor, Foreground foreground, const Json& parameters);
/// Gives the descriptor the inputs, the field, the outputs and the views of such a step.
model::Descriptor makingMap(model::Descriptor analysis);

}  // namespace warplens::analyses
