// The order in which a table's steps run. Each reads the last one before it that replaces its input.

#pragma once

#include <vector>

#include "app/model/document.hpp"

namespace warplens::model {

/// Gives the steps of some data in the order in which they run, without its charts.
std::vector<NodeId> orderedSteps(const Document& document, NodeId data);
std::vector<NodeId> orderedStepsAndCharts(const Document& document, NodeId data);

/// Makes a table's steps run in that order, and its charts after them all.
void arrangeSteps(Document& document, NodeId data, const std::vector<NodeId>& steps);

/// Gives the order in which `step` comes just before `next`, or last.
std::vector<NodeId> orderWith(const Document& document, NodeId step, std::optional<NodeId> next);

/// Tells whether each step would still follow all that it is made from.
bool isPossibleOrder(const Document& document, const std::vector<NodeId>& steps);

/// Gives the nodes that a port is made from.
std::set<NodeId> ancestorsOf(const Document& document, const Port& port);

/// Tells whether a step of `data` can read `other`, which it cannot if that follows from all of data's steps.
bool canRead(const Document& document, NodeId data, NodeId other);

/// For a table of groups, gives the step that has made them.
std::optional<NodeId> grouperOf(const Document& document, NodeId data);

inline bool canSwitchOff(const Node& node) {
  const Purpose purpose = node.descriptor().purpose;
  return node.replacesInput() || node.descriptor().addsColumns() || purpose == Purpose::refine ||
         purpose == Purpose::region;
}

/// Gives the document as it is computed.
Document withoutOffSteps(const Document& document);

/// Gives the names that a step's new columns have after the later steps.
std::vector<std::string> finalColumnNames(const Document& document, NodeId step);

}  // namespace warplens::model
