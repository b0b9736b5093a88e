// A selection of groups, written as a condition on the rows that they were made from.

#pragma once

#include "app/model/document.hpp"
#include "base/expression/list.hpp"

namespace warplens::model {

std::vector<expression::Item> keysOfGroups(const Node& grouper);

/// Restates the selection of a table of groups with `per`, so its length does not grow with their number. It
/// gives nothing unless the selection is about just the keys and measures of all the rows.
std::optional<std::string> conditionOnGroupedRows(const Document& document, NodeId groups, NodeId grouper);

}  // namespace warplens::model
