// Dates beside timestamps that have a time zone.

#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::analyses {

/// If one column has dates and the other has times in a zone, turns the dates into their midnights in that
/// zone, as an expression does. They would otherwise be taken as midnights in UTC.
void alignDatesWithTimes(const Executor& executor, Column& one, Column& other);

/// Gives the local date of each time.
Column asLocalDates(const Executor& executor, const Column& times);

}  // namespace warplens::analyses
