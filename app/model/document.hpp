#pragma once

#include <functional>
#include <ranges>
#include <set>

#include "app/model/node.hpp"

namespace warplens::model {

/// The document is what the user has asked for: a graph of nodes, with no data in it. Copies share their
/// nodes.
class Document {
 public:
  /// Gives the node an id that has not been used.
  NodeId add(Node node);
  /// Keeps the node's id, and replaces the one that has it.
  void put(Node node);
  void change(NodeId id, const std::function<void(Node&)>& change);
  /// Nothing is done about the nodes that read it; see edits.hpp.
  void erase(NodeId id) { nodes_.erase(id); }
  /// Makes sure that no id of `other` is assigned here.
  void reserveIdsOf(const Document& other);

  [[nodiscard]] bool has(NodeId id) const { return nodes_.contains(id); }
  [[nodiscard]] const Node& at(NodeId id) const { return *nodes_.at(id); }
  /// The oldest comes first, here and in the lists below.
  [[nodiscard]] auto nodes() const {
    return nodes_ | std::views::transform([](const auto& entry) -> const Node& { return *entry.second; });
  }
  /// Tells whether both documents have that node, with no difference.
  [[nodiscard]] bool hasSame(NodeId id, const Document& other) const;

  /// Gives the data that a step belongs to. Data belongs to itself.
  [[nodiscard]] NodeId dataOf(NodeId id) const;
  /// Tells whether the node is there, and neither it nor its data is hidden.
  [[nodiscard]] bool shows(NodeId id) const;
  /// These two leave out the hidden nodes.
  [[nodiscard]] std::vector<NodeId> allData() const;
  [[nodiscard]] std::vector<NodeId> stepsOf(NodeId data) const;
  /// Gives the steps whose columns join that node's table, if it is one.
  [[nodiscard]] std::vector<NodeId> columnStepsOf(NodeId table) const;
  /// Gives the data, and then each step that replaces the one before.
  [[nodiscard]] std::vector<NodeId> versionsOf(NodeId data) const;
  /// Gives the node that a new step of this data reads, which is the last of those.
  [[nodiscard]] NodeId currentVersionOf(NodeId data) const;
  /// Gives the node whose result comes through a port. For the table of some data, that is its current
  /// version.
  [[nodiscard]] NodeId nodeBehind(const Port& port) const;
  /// Gives the node that first read or generated what this one is made from.
  [[nodiscard]] const Node& rootOf(NodeId id) const;
  /// Gives the steps that feed this one by default, and whose fields its form shows.
  [[nodiscard]] std::vector<NodeId> feedersOf(NodeId step) const;
  /// Gives its parameters with those of its feeders.
  [[nodiscard]] Json formValuesOf(NodeId step) const;
  /// Gives the condition that limits a node to some rows.
  [[nodiscard]] const std::string& conditionOf(NodeId id) const;

  /// For a table of objects, gives the step that measures them.
  [[nodiscard]] std::optional<NodeId> measurerOf(NodeId data) const;
  /// For a step that measures objects, gives their table. For a volume, gives the first of those.
  [[nodiscard]] std::optional<NodeId> objectsOf(NodeId id) const;

  /// Gives `wanted`, or "wanted (2)" and so on if other data has that name.
  [[nodiscard]] std::string unusedName(const std::string& wanted) const;
  [[nodiscard]] std::vector<std::filesystem::path> filesRead() const;

  bool operator==(const Document& other) const;

 private:
  std::map<NodeId, std::shared_ptr<const Node>> nodes_;
  std::uint32_t lastId_ = 0;
};

/// Gives the columns that a step names in its parameters and in its condition.
std::set<std::string> columnsNamedBy(const Document& document, NodeId step);

/// Gives what an output is called after its data's name, such as "selection".
std::string subjectOf(const Document& document, const Port& port);

/// `data` is the kind of the data that the port's node belongs to. Gives nothing if there is no such output.
std::optional<PortKind> kindOfPort(const Document& document, const Port& port, DataKind data);

}  // namespace warplens::model
