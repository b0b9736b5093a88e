#include "app/model/renaming.hpp"

#include "app/model/chain.hpp"
#include "app/model/edits.hpp"

namespace warplens::model {
namespace {

/// Tells whether a node of a step's data sees the names that the step gives.
bool seesNamesOf(const Document& document, const Node& node, const Node& step) {
  return node.isData() ||
         ancestorsOf(document, node.data()).contains(step.replacesInput() ? step.id : step.data().node);
}

/// In a table that is made from another, a step's own column has first claim on a name.
expression::Renaming unclaimedIn(const Document& document, NodeId data, expression::Renaming renaming) {
  for (const NodeId step : document.stepsOf(data)) {
    for (const std::string& name : givenColumnNames(document.at(step))) renaming.erase(name);
  }
  return renaming;
}

/// Changes them in the steps that read `data` as their other table.
void renameInReaders(Document& document, NodeId data, const expression::Renaming& renaming) {
  for (const Document before = document; const Node& node : before.nodes()) {
    const Port* other = node.otherTable();
    if (other != nullptr && before.dataOf(node.id) != data && other->node == data)
      document.change(node.id, [&](Node& step) { renameColumnsOfOther(step, renaming); });
  }
}

}  // namespace

void renameAfter(Document& document, NodeId step, const expression::Renaming& renaming) {
  if (renaming.empty()) return;
  const Document before = document;
  const Node& changed = before.at(step);
  const NodeId own = before.dataOf(step);
  const NodeId version = changed.replacesInput() ? step : changed.data().node;
  for (const NodeId data : tablesSharingColumnsOf(before, own)) {
    // A table that is made from an earlier version still has the old names.
    if (!ancestorsOf(before, {data, Port::table}).contains(version)) continue;
    const expression::Renaming applying = data == own ? renaming : unclaimedIn(before, data, renaming);
    renameInReaders(document, data, applying);
    for (const Node& node : before.nodes()) {
      if (before.dataOf(node.id) == data && (data != own || seesNamesOf(before, node, changed)))
        document.change(node.id, [&](Node& one) { renameColumns(one, applying); });
    }
    // The condition of the table itself is about the one that it is made from.
    const std::string& where = before.at(data).where;
    document.change(
        data, [&](Node& table) { table.where = data == own ? where : expression::renamed(where, renaming); });
  }
}

void followRenaming(Document& document, const Node* old, NodeId step) {
  renameAfter(document, step, renamingBetween(old, &document.at(step)));
}

void setAsideReusedName(Document& document, NodeId step) {
  const expression::Renaming renaming = renamingBetween(nullptr, &document.at(step));
  if (renaming.empty()) return;
  const std::string reused = renaming.begin()->first;
  NameSet taken{reused};
  for (const Node& node : document.nodes()) taken.merge(columnsInParameters(node));
  const std::string second = unusedColumnName(reused, taken);
  const Document before = document;
  renameAfter(document, step, {{reused, second}});
  if (!std::ranges::equal(before.nodes(), document.nodes()))
    document.change(step, [&](Node& node) { node.columnNames.push_back(second); });
}

void restoreReusedName(Document& document, NodeId step) {
  const Node node = document.at(step);
  const expression::Renaming renaming = renamingBetween(nullptr, &node);
  if (renaming.empty() || node.columnNames.size() < 2) return;
  renameAfter(document, step, {{node.columnNames.back(), renaming.begin()->first}});
  document.change(step, [](Node& one) { one.columnNames.pop_back(); });
}

}  // namespace warplens::model
