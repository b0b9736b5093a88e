// The columns that a step makes, and those that it reads.
#pragma once

#include <set>

#include "app/model/node.hpp"
#include "base/expression/syntax.hpp"

namespace warplens::model {

using NameSet = std::set<std::string, std::less<>>;

/// Gives the names that its analysis gives to a step's new columns. There are none while its name is blank.
std::vector<std::string> ownColumnNames(const Node& step);

/// Gives the names that others know those columns by, unless another column has the name.
std::vector<std::string> givenColumnNames(const Node& step);

/// Gives `wanted`, or "wanted_2" and so on.
std::string unusedColumnName(const std::string& wanted, const NameSet& taken);

/// Gives the columns that a step's parameters name.
std::set<std::string> columnsInParameters(const Node& step);

/// Tells whether a step's result depends on columns that it does not name: by default, or by a file.
bool analysesUnnamedColumns(const Node& step);

/// Tells whether it does so, or copies them to its output.
bool readsUnnamedColumns(const Node& step);

/// Changes the names of columns in a node's parameters and conditions.
void renameColumns(Node& node, const expression::Renaming& renaming);
/// Does so in those that name columns of the other table that it reads.
void renameColumnsOfOther(Node& step, const expression::Renaming& renaming);

/// Gives the names that change for the later steps when a step is changed, added or removed. A step that is
/// not there is null.
expression::Renaming renamingBetween(const Node* before, const Node* after);

}  // namespace warplens::model
