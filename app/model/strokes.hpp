// Strokes as the value of a parameter: a list of objects, whose members docs/volumes.md describes.
#pragma once

#include "app/model/field.hpp"
#include "base/drawing.hpp"

namespace warplens::model {

bool areStrokes(const Json& value);

/// The value must be null, or pass `areStrokes`.
std::vector<Stroke> strokesOf(const Json& value);

/// Places are rounded to a hundredth of a voxel, which keeps a project small.
Json toJson(std::span<const Stroke> strokes);
Json toJson(const Vector3& place);

}  // namespace warplens::model
