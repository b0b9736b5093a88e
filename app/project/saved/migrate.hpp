#pragma once

#include "app/project/field.hpp"

namespace warplens::project {

/// Brings a project's JSON from its own version up to the present one.
Json migrated(Json project);

}  // namespace warplens::project
