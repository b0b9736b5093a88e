// The two steps that bring a project of format 1 up to format 2.
#pragma once

#include "app/model/field.hpp"

namespace warplens::model {

/// In format 1 every time was in UTC, and now one with no offset is in its column's zone.
void markTimesAsUtc(Json& document);

/// Turns the sources and steps of format 1 into nodes. They keep their ids, and replay to the same files.
Json convertToGraph(const Json& project);

}  // namespace warplens::model
