#include "app/model/chain.hpp"

#include <algorithm>

#include "app/model/column_names.hpp"
#include "app/model/wiring.hpp"

namespace warplens::model {
namespace {

/// Gives for each step the others that make the columns it names, among those that read the same table.
std::map<NodeId, std::vector<NodeId>> makersAmong(const Document& document,
                                                  const std::vector<NodeId>& steps) {
  std::map<std::pair<NodeId, std::string>, NodeId> makerOfName;
  for (const NodeId step : steps) {
    for (const std::string& name : givenColumnNames(document.at(step)))
      makerOfName[{document.at(step).data().node, name}] = step;
  }
  std::map<NodeId, std::vector<NodeId>> makers;
  for (const NodeId step : steps) {
    for (const std::string& name : columnsInParameters(document.at(step))) {
      const auto maker = makerOfName.find({document.at(step).data().node, name});
      if (maker != makerOfName.end()) makers[step].push_back(maker->second);
    }
  }
  return makers;
}

}  // namespace

std::vector<NodeId> orderedSteps(const Document& document, NodeId data) {
  const std::vector<NodeId> versions = document.versionsOf(data);
  std::vector<NodeId> steps = document.stepsOf(data);
  std::erase_if(steps, [&](NodeId id) { return document.at(id).descriptor().isChart(); });
  std::ranges::stable_sort(steps, {}, [&](NodeId id) {
    const Node& step = document.at(id);
    return std::tuple(std::ranges::find(versions, step.data().node), step.replacesInput(), step.order == 0,
                      step.order);
  });

  std::map<NodeId, std::vector<NodeId>> makers = makersAmong(document, steps);
  const std::set<NodeId> ownSteps(steps.begin(), steps.end());
  std::vector<NodeId> ordered;
  std::set<NodeId> seen;
  const std::function<void(NodeId)> list = [&](NodeId step) {
    if (!seen.insert(step).second) return;
    for (const Port& port : document.at(step).inputs | std::views::values) {
      if (ownSteps.contains(port.node) && document.at(step).otherTable() == nullptr) list(port.node);
    }
    std::ranges::for_each(makers[step], list);
    ordered.push_back(step);
  };
  std::ranges::for_each(steps, list);
  return ordered;
}

std::vector<NodeId> orderedStepsAndCharts(const Document& document, NodeId data) {
  std::vector<NodeId> steps = orderedSteps(document, data);
  std::ranges::copy_if(document.stepsOf(data), std::back_inserter(steps),
                       [&](NodeId id) { return document.at(id).descriptor().isChart(); });
  return steps;
}

void arrangeSteps(Document& document, NodeId data, const std::vector<NodeId>& steps) {
  const std::vector<NodeId> all = document.stepsOf(data);
  NodeId version = data;
  for (int order = 0; const NodeId id : steps) {
    document.change(id, [&](Node& step) {
      step.inputs[dataInput] = {version};
      step.order = ++order;
    });
    if (document.at(id).replacesInput()) version = id;
  }
  for (const NodeId id : all) {
    if (document.at(id).descriptor().isChart())
      document.change(id, [&](Node& chart) { chart.inputs[dataInput] = {version}; });
  }
}

std::vector<NodeId> orderWith(const Document& document, NodeId step, std::optional<NodeId> next) {
  std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  std::erase(steps, step);
  steps.insert(std::ranges::find(steps, next), step);
  return steps;
}

bool isPossibleOrder(const Document& document, const std::vector<NodeId>& steps) {
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    const Node& node = document.at(*step);
    const Port* other = node.otherTable();
    const std::set<NodeId> needed = other != nullptr ? ancestorsOf(document, *other) : std::set<NodeId>();
    const std::set<std::string> names = columnsInParameters(node);
    const auto isNeeded = [&](NodeId later) {
      return needed.contains(later) ||
             std::ranges::any_of(givenColumnNames(document.at(later)),
                                 [&](const std::string& name) { return names.contains(name); });
    };
    if (std::any_of(step + 1, steps.end(), isNeeded)) return false;
  }
  return true;
}

std::set<NodeId> ancestorsOf(const Document& document, const Port& port) {
  std::set<NodeId> found;
  for (std::vector<NodeId> left{document.nodeBehind(port)}; !left.empty();) {
    const NodeId id = left.back();
    left.pop_back();
    if (!found.insert(id).second) continue;
    for (const Port& input : document.at(id).inputs | std::views::values)
      left.push_back(document.nodeBehind(input));
  }
  return found;
}

bool canRead(const Document& document, NodeId data, NodeId other) {
  const auto isWholeData = [&](const Port& port) { return port.node == data && !port.output.empty(); };
  return other != data && std::ranges::none_of(ancestorsOf(document, {other, Port::table}), [&](NodeId id) {
           return std::ranges::any_of(document.at(id).inputs | std::views::values, isWholeData);
         });
}

std::optional<NodeId> grouperOf(const Document& document, NodeId data) {
  if (document.at(data).analysis != openAnalysis) return std::nullopt;
  const NodeId step = document.at(data).data().node;
  return document.at(step).descriptor().groupKeysField.empty() ? std::nullopt : std::optional(step);
}

std::vector<std::string> finalColumnNames(const Document& document, NodeId step) {
  std::vector<std::string> names = givenColumnNames(document.at(step));
  const std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  for (const NodeId later : std::ranges::subrange(std::ranges::find(steps, step), steps.end())) {
    for (const auto& [from, to] : renamingBetween(nullptr, &document.at(later)))
      std::ranges::replace(names, from, to);
  }
  return names;
}

Document withoutOffSteps(const Document& document) {
  if (std::ranges::none_of(document.nodes(), &Node::isOff)) return document;
  Document rest = document;
  const auto isRegion = [](const Node& node) { return node.descriptor().purpose == Purpose::region; };
  for (const Node& node : document.nodes()) {
    if (node.isOff && isRegion(node)) leaveLine(rest, node.id);
  }
  // A region has no input that could stand in for it, so it stays for a step that takes it as its mask.
  std::set<NodeId> read;
  for (const Node& node : document.nodes()) {
    rest.change(node.id, [&](Node& reader) {
      for (Port& port : reader.inputs | std::views::values) {
        while (document.at(port.node).isOff && !isRegion(document.at(port.node)))
          port = document.at(port.node).data();
        read.insert(port.node);
      }
    });
  }
  for (const Node& node : document.nodes()) {
    if (node.isOff && !read.contains(node.id)) rest.erase(node.id);
  }
  return rest;
}

}  // namespace warplens::model
