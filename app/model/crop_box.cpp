#include "app/model/crop_box.hpp"

#include <format>

#include "base/error.hpp"

namespace warplens::model {

const std::string& cropFieldId(const View& view, int axis) {
  return view.field(std::array{Role::cropX, Role::cropY, Role::cropZ}.at(axis));
}

Box cropBoxOf(const View& view, const Json& parameters, const Shape& shape) {
  Box box{{}, shape};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string& id = cropFieldId(view, axis);
    const auto ends = optionalAt<std::array<Index, 2>>(parameters, id);
    if (!ends) continue;
    const auto [first, last] = *ends;
    if (first > last)
      throw UsageError(id, std::format("the first index ({}) must not be above the last ({})", first, last));
    if (first < 0 || last >= shape.at(axis)) {
      throw ParameterError(
          id, std::format("{} runs from 0 to {} in this volume", axisLetter(axis), shape.at(axis) - 1));
    }
    box.first.at(axis) = first;
    box.shape.at(axis) = last - first + 1;
  }
  return box;
}

Json cropParameters(const View& view, const Box& box, const Shape& shape) {
  Json parameters;
  for (int axis = 0; axis < 3; ++axis) {
    parameters[cropFieldId(view, axis)] =
        box.shape.at(axis) < shape.at(axis) ? Json{box.first.at(axis), box.last(axis)} : Json();
  }
  return parameters;
}

}  // namespace warplens::model
