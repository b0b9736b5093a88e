// The tables of a batch: one with a row for each file, and those that pool the files' own tables.
#pragma once

#include "app/model/queries/batch_queries.hpp"
#include "compute/backend/executor.hpp"

namespace warplens::engine {

/// Gives the name of a pooled table's file.
std::string pooledFileName(const std::string& table);

/// `pathOf` gives the place for a file of that name, or throws Error. A table that fails is told in the
/// result, and the others are still written. The executor is the CPU's.
model::BatchTables writeBatchTables(const Executor& executor, const std::vector<model::FileResults>& files,
                                    const std::function<std::filesystem::path(const std::string&)>& pathOf);

}  // namespace warplens::engine
