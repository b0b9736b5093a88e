// A crop box as parameters: the first and the last index along each axis.
#pragma once

#include "app/model/field.hpp"
#include "app/model/views.hpp"
#include "base/geometry.hpp"

namespace warplens::model {

/// These take a view of the kind `crop`. Throws ParameterError if the box does not lie within the volume.
Box cropBoxOf(const View& view, const Json& parameters, const Shape& shape);

/// The value is null along an axis that is not cropped.
Json cropParameters(const View& view, const Box& box, const Shape& shape);

const std::string& cropFieldId(const View& view, int axis);

}  // namespace warplens::model
