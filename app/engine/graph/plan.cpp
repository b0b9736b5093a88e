#include "app/engine/graph/plan.hpp"

#include "app/model/column_names.hpp"

namespace warplens::engine {

using model::NodeId;
using model::Port;

std::vector<NodeId> Plan::Reading::required() const {
  if (table && table != port.node) return {*table, port.node};
  return {port.node};
}

Plan::Plan(const model::Document& document, const std::vector<Port>& targets, const Tables& tables,
           const std::set<NodeId>& sealed) {
  for (const auto& [id, names] : tables)
    layouts_[id] = layOutTable(document, document.columnStepsOf(id), names);
  for (const Port& target : targets) {
    const Reading reading = readingOf(document, target);
    for (const NodeId required : reading.required()) include(document, required, sealed);
    for (const NodeId step : reading.columnSteps) include(document, step, sealed);
  }
}

Plan::Reading Plan::readingOf(const model::Document& document, const Port& port) const {
  const model::Node& node = document.at(port.node);
  const bool isOfColumns = !node.isData() && port.output.empty() && node.descriptor().addsColumns();
  const NodeId table = isOfColumns ? node.data().node : document.nodeBehind(port);
  const bool isJoined = isOfColumns || (node.isData() && !port.output.empty());
  // Once the table has been computed, the plan is made again.
  if (!isJoined || !layouts_.contains(table))
    return {node.isData() && table != port.node ? Port{table} : port};

  Reading reading{.port = port, .table = table};
  std::ranges::copy(layouts_.at(table).steps | std::views::keys, std::back_inserter(reading.columnSteps));
  if (port.output != Port::table)
    reading.where = isOfColumns ? document.conditionOf(port.node) : node.selection;
  return reading;
}

Plan::Reading Plan::dataReadingOf(const model::Document& document, const model::Node& step) const {
  const Port& port = step.data();
  if (step.isData() || !port.output.empty() || !layouts_.contains(port.node))
    return readingOf(document, port);

  const TableLayout& layout = layouts_.at(port.node);
  Reading reading{.port = port,
                  .table = port.node,
                  .names = columnsNamedBy(document, step.id),
                  .readsAll = model::readsUnnamedColumns(step)};
  const auto own = layout.steps.find(step.id);
  if (own != layout.steps.end() && own->second.error) return reading;
  reading.columnSteps = layout.makersOf(reading.names);
  if (!reading.readsAll) return reading;

  std::set<NodeId> seen(reading.columnSteps.begin(), reading.columnSteps.end());
  for (const auto& [id, other] : layout.steps) {
    if (own == layout.steps.end() || other.rank < own->second.rank) seen.insert(id);
  }
  reading.columnSteps.assign(seen.begin(), seen.end());
  return reading;
}

void Plan::include(const model::Document& document, NodeId id, const std::set<NodeId>& sealed) {
  const auto [place, isNew] = entries_.try_emplace(id);
  if (!isNew) return;
  Entry& entry = place->second;
  const model::Node& node = document.at(id);
  for (const auto& [input, port] : node.inputs) {
    if (sealed.contains(id)) break;
    const Reading& reading = entry.readings[input] =
        input == model::dataInput ? dataReadingOf(document, node) : readingOf(document, port);
    for (const std::vector<NodeId>& needs : {reading.required(), reading.columnSteps}) {
      for (const NodeId need : needs) {
        include(document, need, sealed);
        entries_.at(need).readers.push_back(id);
      }
    }
    if (reading.table && layouts_.at(*reading.table).steps.contains(id))
      entry.error = layouts_.at(*reading.table).steps.at(id).error;
  }
  entry.rank = ranked_++;
}

}  // namespace warplens::engine
