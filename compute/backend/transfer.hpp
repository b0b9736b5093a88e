// Moves whole arrays and data sets between the host and the GPU. Data already in place is shared, not copied.
#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/dataset.hpp"

namespace warplens {

Array toDevice(const Executor& executor, const Array& array);
Dataset toDevice(const Executor& executor, Dataset data);

Array toHost(const Executor& executor, const Array& array);
Dataset toHost(const Executor& executor, Dataset data);

}  // namespace warplens
