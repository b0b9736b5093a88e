#pragma once

#include "app/engine/graph/table_layout.hpp"

namespace warplens::engine {

/// It says which nodes a document's targets need, and in what order. It has the edges that the document
/// states, and those that follow from the names of columns.
class Plan {
 public:
  /// It says what is read through one port.
  struct Reading {
    model::Port port;
    /// The node's output is a table, and these steps' columns are joined to it.
    std::optional<model::NodeId> table;
    std::vector<model::NodeId> columnSteps;
    /// It has the columns that are named, and says whether the others are read too.
    std::set<std::string> names;
    bool readsAll = true;
    /// Only the rows that meet this are taken.
    std::string where;

    /// Gives the nodes that must have a result.
    [[nodiscard]] std::vector<model::NodeId> required() const;
  };

  struct Entry {
    /// It is by the id of the input.
    std::map<std::string, Reading> readings;
    std::vector<model::NodeId> readers;
    /// Each node's is above those of all that it reads.
    std::size_t rank = 0;
    std::exception_ptr error;
  };

  /// It has the names of the columns of all data that has turned out to be a table.
  using Tables = std::map<model::NodeId, std::vector<std::string>>;

  Plan() = default;
  /// The nodes in `sealed` keep the results that they have, and so need nothing.
  Plan(const model::Document& document, const std::vector<model::Port>& targets, const Tables& tables,
       const std::set<model::NodeId>& sealed);

  [[nodiscard]] const std::map<model::NodeId, Entry>& entries() const { return entries_; }
  /// It has one for each of the tables.
  [[nodiscard]] const std::map<model::NodeId, TableLayout>& layouts() const { return layouts_; }
  /// Gives what is read through a port as a whole, as by an export.
  [[nodiscard]] Reading readingOf(const model::Document& document, const model::Port& port) const;

 private:
  [[nodiscard]] Reading dataReadingOf(const model::Document& document, const model::Node& step) const;
  void include(const model::Document& document, model::NodeId id, const std::set<model::NodeId>& sealed);

  std::map<model::NodeId, Entry> entries_;
  std::map<model::NodeId, TableLayout> layouts_;
  std::size_t ranked_ = 0;
};

}  // namespace warplens::engine
