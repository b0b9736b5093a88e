#include "app/model/document.hpp"

#include <format>

#include "app/model/column_names.hpp"

namespace warplens::model {
namespace {

template <class Test>
std::vector<NodeId> idsWhere(const Document& document, const Test& test) {
  std::vector<NodeId> ids;
  for (const Node& node : document.nodes()) {
    if (!node.isHidden && test(node)) ids.push_back(node.id);
  }
  return ids;
}

}  // namespace

NodeId Document::add(Node node) {
  const NodeId id = node.id = NodeId{lastId_ + 1};
  put(std::move(node));
  return id;
}

void Document::put(Node node) {
  const NodeId id = node.id;
  lastId_ = std::max(lastId_, static_cast<std::uint32_t>(id));
  if (!has(id) || at(id) != node) nodes_[id] = std::make_shared<const Node>(std::move(node));
}

void Document::change(NodeId id, const std::function<void(Node&)>& change) {
  Node node = at(id);
  change(node);
  put(std::move(node));
}

void Document::reserveIdsOf(const Document& other) {
  lastId_ = std::max(lastId_, other.lastId_);
}

bool Document::hasSame(NodeId id, const Document& other) const {
  return has(id) && other.has(id) && (&at(id) == &other.at(id) || at(id) == other.at(id));
}

bool Document::operator==(const Document& other) const {
  return nodes_.size() == other.nodes_.size() &&
         std::ranges::all_of(nodes(), [&](const Node& node) { return hasSame(node.id, other); });
}

NodeId Document::dataOf(NodeId id) const {
  while (!at(id).isData()) id = at(id).data().node;
  return id;
}

bool Document::shows(NodeId id) const {
  return has(id) && !at(id).isHidden && !at(dataOf(id)).isHidden;
}

std::vector<NodeId> Document::allData() const {
  return idsWhere(*this, std::mem_fn(&Node::isData));
}

std::vector<NodeId> Document::stepsOf(NodeId data) const {
  return idsWhere(*this, [&](const Node& node) { return !node.isData() && dataOf(node.id) == data; });
}

std::vector<NodeId> Document::columnStepsOf(NodeId table) const {
  return idsWhere(*this, [&](const Node& node) {
    return node.descriptor().addsColumns() && !node.isOff && node.data() == Port{table};
  });
}

std::vector<NodeId> Document::versionsOf(NodeId data) const {
  std::map<NodeId, NodeId> next;
  for (const NodeId id : idsWhere(*this, std::mem_fn(&Node::replacesInput))) {
    if (at(id).data().output.empty()) next.emplace(at(id).data().node, id);
  }
  std::vector<NodeId> versions{data};
  while (const auto found = next.extract(versions.back())) versions.push_back(found.mapped());
  return versions;
}

NodeId Document::currentVersionOf(NodeId data) const {
  return versionsOf(data).back();
}

NodeId Document::nodeBehind(const Port& port) const {
  return at(port.node).isData() && !port.output.empty() ? currentVersionOf(port.node) : port.node;
}

const Node& Document::rootOf(NodeId id) const {
  while (!at(id).inputs.empty()) id = at(id).data().node;
  return at(id);
}

std::vector<NodeId> Document::feedersOf(NodeId step) const {
  std::vector<NodeId> feeders;
  for (const Input& input : at(step).descriptor().inputs) {
    if (input.madeBy.empty()) continue;
    const NodeId feeder = at(step).inputs.at(input.id).node;
    if (at(feeder).analysis != input.madeBy) continue;
    std::ranges::copy(feedersOf(feeder), std::back_inserter(feeders));
    feeders.push_back(feeder);
  }
  return feeders;
}

Json Document::formValuesOf(NodeId step) const {
  Json values = Json::object();
  for (const NodeId feeder : feedersOf(step)) values.update(at(feeder).parameters);
  values.update(at(step).parameters);
  return values;
}

const std::string& Document::conditionOf(NodeId id) const {
  return at(id).followsSelection ? at(dataOf(id)).selection : at(id).where;
}

std::optional<NodeId> Document::measurerOf(NodeId data) const {
  if (at(data).analysis != openAnalysis) return std::nullopt;
  const Port& input = at(data).data();
  const Output* table = at(input.node).descriptor().objectTable();
  return table != nullptr && table->id == input.output ? std::optional(input.node) : std::nullopt;
}

std::optional<NodeId> Document::objectsOf(NodeId id) const {
  for (const NodeId data : allData()) {
    const std::optional<NodeId> step = measurerOf(data);
    if (step && (step == id || dataOf(*step) == id)) return data;
  }
  return std::nullopt;
}

std::string Document::unusedName(const std::string& wanted) const {
  std::string name = wanted;
  const auto hasName = [&](const Node& node) { return !node.isHidden && node.isData() && node.name == name; };
  for (int copy = 2; std::ranges::any_of(nodes(), hasName); ++copy)
    name = std::format("{} ({})", wanted, copy);
  return name;
}

std::vector<std::filesystem::path> Document::filesRead() const {
  std::vector<std::filesystem::path> files;
  for (const Node& node : nodes()) {
    if (node.isFile()) files.push_back(node.path);
    std::ranges::move(node.namedFiles(), std::back_inserter(files));
  }
  return files;
}

std::set<std::string> columnsNamedBy(const Document& document, NodeId step) {
  std::set<std::string> names = columnsInParameters(document.at(step));
  if (const std::string& where = document.conditionOf(step); !where.empty())
    names.merge(expression::namesIn(where));
  return names;
}

std::string subjectOf(const Document& document, const Port& port) {
  return port.output.empty() ? document.at(port.node).analysis : port.output;
}

std::optional<PortKind> kindOfPort(const Document& document, const Port& port, DataKind data) {
  const Node& node = document.at(port.node);
  if (!node.isData()) {
    const Output* output = node.descriptor().findOutput(port.output, data);
    return output != nullptr ? std::optional(output->kind) : std::nullopt;
  }
  if (data != DataKind::table) return port.output.empty() ? std::optional(PortKind::volume) : std::nullopt;
  if (port.output.empty() || port.output == Port::table || port.output == Port::selection)
    return PortKind::table;
  if (!document.measurerOf(port.node)) return std::nullopt;
  if (port.output == Port::selectedMask) return PortKind::mask;
  return port.output == Port::selectedSurface ? std::optional(PortKind::surface) : std::nullopt;
}

}  // namespace warplens::model
