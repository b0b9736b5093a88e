#pragma once

#include "compute/backend/executor.hpp"
#include "compute/core/dataset.hpp"

namespace warplens {

/// Sixteen hexadecimal digits that depend on every value, name and size of a table or a volume, and not on
/// the back end or the shards. It shows accidents, not forgery. Projects store it, so it must never be
/// computed otherwise.
std::string fingerprint(const Executor& executor, const Dataset& data);

}  // namespace warplens
