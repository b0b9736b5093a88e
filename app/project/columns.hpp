// Choosing columns: by name, or by what is likely to interest.
#pragma once

#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/table.hpp"

namespace warplens::project {

/// Throws ParameterError for `parameter`, listing the names there are.
const Column& namedColumn(const Table& table, const std::string& name, const std::string& parameter);

std::vector<Column> namedColumns(const Table& table, const std::vector<std::string>& names);

std::vector<Column> numericColumns(const Table& table);

/// The numeric columns that hold measurements: not ids, row numbers, calendar years, constants or blanks.
/// If there are none such, all numeric columns that have a value.
std::vector<Column> measurementColumns(const Executor& executor, const Table& table);

/// Every column that has a value, the most interesting first.
std::vector<Column> columnsByInterest(const Executor& executor, const Table& table);

std::vector<std::string> namesOf(const std::vector<Column>& columns);

}  // namespace warplens::project
