#pragma once

#include <set>

#include "app/project/document.hpp"
#include "app/project/result.hpp"
#include "compute/expression/syntax.hpp"

namespace warplens::project {

/// Validates the step, and runs its analysis on the rows that meet its condition. Nothing is kept.
Result runStep(const Executor& executor, const Dataset& data, const Step& step, const Preview& preview = {});

/// A required field is still blank.
bool isIncomplete(const Step& step);
/// If its data is a table.
bool addsColumns(const Step& step);

/// The columns that a step names in its parameters and its condition.
std::set<std::string> columnsNamedBy(const Step& step);
/// Whether it names that column, or copies them all.
bool reads(const Step& step, const std::string& column);
Json renamedParameters(const Step& step, const expression::Renaming& renaming);

/// All that a step's result depends on, beside its parameters.
struct StepInputs {
  std::string where;
  std::vector<std::uint64_t> arrays;
  Geometry geometry;

  static StepInputs of(const Step& step, const Dataset& input);
  bool operator==(const StepInputs&) const = default;
};

}  // namespace warplens::project
