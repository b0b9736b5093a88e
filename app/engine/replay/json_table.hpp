#pragma once

#include "app/model/field.hpp"
#include "compute/core/table.hpp"

namespace warplens::engine {

/// Gives a table on the host with a column for each key of the rows. One that has only numbers is numeric.
Table tableOfRows(const std::vector<model::Json>& rows);

}  // namespace warplens::engine
