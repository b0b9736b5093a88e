#include "app/engine/graph/table_layout.hpp"

#include <format>
#include <queue>

#include "app/model/column_names.hpp"

namespace warplens::engine {
namespace {

using model::NodeId;
using Edges = std::map<NodeId, std::vector<NodeId>>;

void assignNames(const model::Document& document, const std::vector<std::string>& names,
                 TableLayout& layout) {
  model::NameSet taken;
  const auto claim = [&](const std::string& wanted) {
    return *taken.insert(model::unusedColumnName(wanted, taken)).first;
  };
  for (auto& [id, step] : layout.steps) {
    for (const std::string& pinned : document.at(id).columnNames) step.names.push_back(claim(pinned));
  }
  // A column that has to yield must not take the name of a later one.
  const model::NameSet pinned = taken;
  taken.insert(names.begin(), names.end());
  for (const std::string& name : names) layout.ownNames.push_back(pinned.contains(name) ? claim(name) : name);

  for (auto& [id, step] : layout.steps) {
    const std::string& nameField = document.at(id).descriptor().columnNaming.nameField;
    const std::vector<std::string> own = model::ownColumnNames(document.at(id));
    for (const std::string& name : own | std::views::drop(step.names.size())) {
      if (document.at(id).parameters.value(nameField, model::Json()).is_string() && taken.contains(name)) {
        step.error = std::make_exception_ptr(
            ParameterError(nameField, std::format("there is a column \"{}\" already", name)));
      }
      step.names.push_back(claim(name));
    }
    for (const std::string& name : step.names) layout.makers[name] = id;
  }
}

/// Ranks the steps so that each follows those that it names, the oldest first. Gives the ones that a circle
/// holds up.
std::vector<NodeId> assignRanks(const Edges& reads, TableLayout& layout) {
  Edges readers;
  std::map<NodeId, std::size_t> awaited;
  std::priority_queue<NodeId, std::vector<NodeId>, std::greater<>> ready;
  for (const auto& [id, makers] : reads) {
    awaited[id] = makers.size();
    if (makers.empty()) ready.push(id);
    for (const NodeId maker : makers) readers[maker].push_back(id);
  }
  std::size_t rank = 0;
  while (!ready.empty()) {
    const NodeId id = ready.top();
    ready.pop();
    layout.steps.at(id).rank = rank++;
    for (const NodeId reader : readers[id]) {
      if (--awaited.at(reader) == 0) ready.push(reader);
    }
  }
  std::vector<NodeId> heldUp;
  for (const auto& [id, count] : awaited) {
    if (count == 0) continue;
    // Steps that a cycle holds up share one rank, so that none sees another's columns by default.
    layout.steps.at(id).rank = rank;
    heldUp.push_back(id);
  }
  return heldUp;
}

bool isMadeFrom(const Edges& reads, NodeId step, NodeId source, std::set<NodeId>& seen) {
  return step == source ||
         (seen.insert(step).second && std::ranges::any_of(reads.at(step), [&](NodeId maker) {
            return isMadeFrom(reads, maker, source, seen);
          }));
}

void refuseCircle(const model::Document& document, NodeId id, const Edges& reads, TableLayout& layout) {
  for (const std::string& name : columnsNamedBy(document, id)) {
    std::set<NodeId> seen;
    if (!layout.makers.contains(name) || !isMadeFrom(reads, layout.makers.at(name), id, seen)) continue;
    const bool isInCondition = expression::namesIn(document.conditionOf(id)).contains(name);
    const std::string message =
        isInCondition
            ? std::format(
                  "the selection uses \"{}\", which comes from this analysis. To analyse these rows, choose "
                  "Selection, then Open as a Table",
                  name)
            : std::format("column \"{}\" comes from this analysis, so it cannot be used in it", name);
    layout.steps.at(id).error =
        std::make_exception_ptr(ParameterError(isInCondition ? "where" : "", message));
    return;
  }
}

}  // namespace

std::vector<NodeId> TableLayout::makersOf(const std::set<std::string>& names) const {
  std::set<NodeId> found;
  for (const std::string& name : names) {
    if (const auto maker = makers.find(name); maker != makers.end()) found.insert(maker->second);
  }
  return {found.begin(), found.end()};
}

TableLayout layOutTable(const model::Document& document, const std::vector<NodeId>& columnSteps,
                        const std::vector<std::string>& names) {
  TableLayout layout;
  for (const NodeId id : columnSteps) layout.steps[id] = {};
  assignNames(document, names, layout);
  Edges reads;
  for (const NodeId id : columnSteps) reads[id] = layout.makersOf(columnsNamedBy(document, id));
  for (const NodeId id : assignRanks(reads, layout)) refuseCircle(document, id, reads, layout);
  return layout;
}

}  // namespace warplens::engine
