// Puts together a node's inputs from the results of others.
#pragma once

#include "app/engine/graph/plan.hpp"
#include "app/engine/runtime/computed.hpp"

namespace warplens::engine {

/// It gives the result that a node can be read from just now, or null.
using ResultOf = std::function<ComputedPtr(model::NodeId)>;

/// It is a table with the columns of some steps, all under the names that its layout gives them.
struct JoinedTable {
  Table table;
  /// It has an entry for each of those columns.
  std::vector<model::ColumnInfo> columns;
  ComputedPtr base;

  /// Gives the key of the rows with those columns, or with all.
  [[nodiscard]] Key keyOfColumns(const std::set<std::string>& names) const;
  [[nodiscard]] Key key() const;
};

/// Steps that have no result for these rows are left out. With `only`, so are the table's own columns of
/// other names.
JoinedTable joinColumns(const TableLayout& layout, ComputedPtr base, const std::vector<model::NodeId>& steps,
                        const ResultOf& resultOf, const std::set<std::string>* only = nullptr);

/// It is what comes through a port. Any thread may make it.
struct Source {
  Key key = 0;
  analyses::Maker make;
};

/// All that the reading requires must have a result. Throws Error if a step that it names by a column has
/// none.
Source sourceOf(const model::Document& document, const Plan& plan, const Plan::Reading& reading,
                const ResultOf& resultOf);

/// An empty condition gives the table itself.
Table rowsWhere(const Executor& executor, const Table& table, const std::string& condition);

}  // namespace warplens::engine
