// A crop box as the parameters of `prepare`: the first and the last index along each axis.
#pragma once

#include "app/project/field.hpp"
#include "compute/core/volume.hpp"

namespace warplens::project {

std::string cropFieldId(int axis);

/// Throws ParameterError if it does not lie within the volume.
Box cropBoxOf(const Json& parameters, const Shape& shape);

/// Null along an axis that is not cropped.
Json cropParameters(const Box& box, const Shape& shape);

}  // namespace warplens::project
