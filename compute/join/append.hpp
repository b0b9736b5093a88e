#pragma once

#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens {

struct NamedTable {
  std::string name;
  Table table;
};

/// Gives the rows of each table in turn. Columns are matched by name, and get a type that holds all of their
/// values. A last column, "source", has the name of each row's table.
Table appendTables(const Executor& executor, const std::vector<NamedTable>& tables);

}  // namespace warplens
