#pragma once

#include "app/model/statistics.hpp"
#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"

namespace warplens::analyses {

model::Statistics measureColumn(const Executor& executor, const Column& column, RowFilter rows = {});

}  // namespace warplens::analyses
