// How a table follows the columns that it has joined, when they get other names in their own table.

#pragma once

#include <functional>

#include "app/model/column_names.hpp"
#include "app/model/document.hpp"

namespace warplens::model {

/// It is an edit, an undo or a redo. A joined column's name depends on the others, which only the engine
/// knows.
struct DocumentChange {
  const Document* before;
  const Document* after;
  /// It gives the columns of the last version of a table that was computed, up to that one.
  std::function<NameSet(NodeId version)> columnsOf;
};

/// Gives the names that the change has changed in a table.
expression::Renaming renamingIn(const DocumentChange& change, NodeId data);

/// Gives the changed document, in which the steps after each join use the new names.
Document withJoinedNamesFollowed(const DocumentChange& change);

}  // namespace warplens::model
