#include "app/model/chosen_objects.hpp"

#include "app/model/chain.hpp"
#include "app/model/conditions.hpp"
#include "app/model/edits.hpp"

namespace warplens::model {

Node keepingChosenObjects(Document& document, Node table) {
  if (table.where.empty() || !expression::namesIn(table.where).contains(labelColumn)) return table;
  const Document lineage = lineageOf(withoutOffSteps(document), {table.data().node});
  if (std::ranges::none_of(lineage.nodes(),
                           [&](const Node& node) { return lineage.measurerOf(node.id).has_value(); }))
    return table;

  // The files are shared, so that each is still read, moved and replaced as one.
  std::map<NodeId, NodeId> copies;
  for (Node node : lineage.nodes()) {
    if (node.inputs.empty()) continue;
    // A hidden table hides its steps too, and they go on making its columns.
    node.isHidden = node.isHidden || node.isData() || lineage.at(lineage.dataOf(node.id)).inputs.empty();
    copies[node.id] = document.add(node);
  }
  const auto readCopies = [&](Node& node) {
    for (Port& port : node.inputs | std::views::values) {
      if (copies.contains(port.node)) port.node = copies.at(port.node);
    }
  };
  for (const NodeId copy : copies | std::views::values) document.change(copy, readCopies);
  readCopies(table);
  return table;
}

}  // namespace warplens::model
