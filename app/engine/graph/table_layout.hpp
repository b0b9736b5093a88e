#pragma once

#include <set>
#include <unordered_map>

#include "app/model/document.hpp"

namespace warplens::engine {

/// It says what each column of a table is called once the steps' columns have joined it, and which step reads
/// which.
struct TableLayout {
  struct Step {
    /// They are the names of its new columns.
    std::vector<std::string> names;
    /// It is set if the step cannot run, because it feeds itself or its name is in use.
    std::exception_ptr error;
    /// It sees the columns of the steps with a lower rank by default.
    std::size_t rank = 0;
  };

  /// They are the names of the table's own columns.
  std::vector<std::string> ownNames;
  std::map<model::NodeId, Step> steps;
  std::unordered_map<std::string, model::NodeId> makers;

  /// Gives the steps that make the columns of those names, each once.
  [[nodiscard]] std::vector<model::NodeId> makersOf(const std::set<std::string>& names) const;
};

/// `columnSteps` add columns to a table whose own are `names`. A name that the document has pinned comes
/// first, then the table's, then the others; a later claim gets a suffix.
TableLayout layOutTable(const model::Document& document, const std::vector<model::NodeId>& columnSteps,
                        const std::vector<std::string>& names);

}  // namespace warplens::engine
