// What a step reads.
#pragma once

#include <set>

#include "app/project/document.hpp"
#include "base/expression/syntax.hpp"
#include "compute/core/dataset.hpp"

namespace warplens::project {

/// Its output has every column of its input.
bool readsAllColumns(const Step& step);
/// The columns that a step names in its parameters and its condition.
std::set<std::string> columnsNamedBy(const Step& step);
/// Whether it names that column, or copies them all.
bool reads(const Step& step, const std::string& column);
Json renamedParameters(const Step& step, const expression::Renaming& renaming);

/// Lists the files and folders of all sources, also within origins, and the files that steps name.
std::vector<std::filesystem::path> filesReadBy(const Document& document);

/// All that a step's result depends on, beside its parameters.
struct StepInputs {
  std::string where;
  std::vector<std::uint64_t> arrays;
  Geometry geometry;

  static StepInputs of(const Step& step, const Dataset& input);
  bool operator==(const StepInputs&) const = default;
};

}  // namespace warplens::project
