// Spark, Hive and Arrow keep some columns of a table in the names of its folders: "year=2024/part-0.parquet".
#pragma once

#include <arrow/type_fwd.h>

#include <filesystem>
#include <set>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::io {

/// Adds them as text. `part` is the path from the table's folder.
std::shared_ptr<arrow::Table> withPartitionColumns(std::shared_ptr<arrow::Table> table,
                                                   const std::filesystem::path& part);

/// Once the parts are joined, gives all but `textColumns` the types that they would get in a text file.
void typePartitionColumns(const Executor& executor, Table& table, const std::filesystem::path& part,
                          const std::set<std::string>& textColumns);

}  // namespace warplens::io
