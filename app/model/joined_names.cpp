#include "app/model/joined_names.hpp"

#include <algorithm>

#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "app/model/renaming.hpp"

namespace warplens::model {
namespace {

using expression::Renaming;

/// Gives null unless the step takes chosen columns from another table, both before the change and after it.
const Port* joinedBy(const DocumentChange& change, NodeId id) {
  if (!change.before->has(id) || !change.after->has(id)) return nullptr;
  const Node& step = change.after->at(id);
  const std::vector<Field>& fields = step.descriptor().fields;
  const auto taking = std::ranges::find_if(fields, [](const Field& field) { return !field.input.empty(); });
  if (taking == fields.end() || step.isOff || change.before->at(id).isOff) return nullptr;
  const Port& other = step.inputs.at(taking->input);
  return other == change.before->at(id).inputs.at(taking->input) ? &other : nullptr;
}

/// Gives the names of the columns that the table gets after a join.
NameSet namesAddedAfter(const DocumentChange& change, NodeId join) {
  const Document& document = *change.before;
  const NodeId data = document.dataOf(join);
  NameSet names = change.columnsOf(document.currentVersionOf(data));
  for (const std::string& name : change.columnsOf(join)) names.erase(name);
  for (const NodeId step : document.stepsOf(data)) {
    if (!ancestorsOf(document, document.at(step).data()).contains(join)) continue;
    for (std::string& name : givenColumnNames(document.at(step))) names.insert(std::move(name));
  }
  return names;
}

/// Gives the nodes that a join gets columns from through its other table alone.
std::set<NodeId> makersOfJoined(const Document& document, NodeId join, const Port& other) {
  std::set<NodeId> versions = ancestorsOf(document, other);
  for (const NodeId shared : ancestorsOf(document, document.at(join).data())) versions.erase(shared);
  std::set<NodeId> makers = versions;
  for (const Node& node : document.nodes()) {
    if (node.descriptor().addsColumns() && versions.contains(node.data().node)) makers.insert(node.id);
  }
  return makers;
}

/// This class finds the new names of the columns that a change to the document has renamed.
class Renamings {
 public:
  explicit Renamings(const DocumentChange& change) : change_(&change) {
    for (const Document* document : {change.after, change.before}) {
      for (const Node& node : document->nodes()) {
        if (change.after->hasSame(node.id, *change.before)) continue;
        Renaming renaming = renamingBetween(nodeIn(*change.before, node.id), nodeIn(*change.after, node.id));
        if (!renaming.empty()) ofSteps_[node.id] = std::move(renaming);
      }
    }
    if (ofSteps_.empty()) return;
    for (const Node& node : change.after->nodes()) visit(node.id);
  }

  [[nodiscard]] const std::map<NodeId, Renaming>& ofJoins() const { return ofJoins_; }

  /// Counts only the steps among `makers`, if that is given.
  [[nodiscard]] Renaming inTable(NodeId data, const std::set<NodeId>* makers = nullptr) const {
    Renaming merged;
    for (const auto* renamings : {&ofSteps_, &ofJoins_}) {
      for (const auto& [step, renaming] : *renamings) {
        const Document& owner = change_->after->has(step) ? *change_->after : *change_->before;
        if ((makers == nullptr || makers->contains(step)) &&
            std::ranges::count(tablesSharingColumnsOf(owner, owner.dataOf(step)), data) > 0)
          merged.insert(renaming.begin(), renaming.end());
      }
    }
    return merged;
  }

 private:
  static const Node* nodeIn(const Document& document, NodeId id) {
    return document.has(id) ? &document.at(id) : nullptr;
  }

  /// The other table may have joined the column itself, so its joins are visited first.
  void visit(NodeId join) {
    const Port* other = joinedBy(*change_, join);
    if (other == nullptr || !ofJoins_.try_emplace(join).second) return;
    std::set<NodeId> makers = makersOfJoined(*change_->before, join, *other);
    makers.merge(makersOfJoined(*change_->after, join, *other));
    for (const NodeId maker : makers) visit(maker);

    const NameSet own = change_->columnsOf(change_->before->at(join).data().node);
    const NameSet later = namesAddedAfter(*change_, join);
    for (const auto& [old, name] : inTable(other->node, &makers)) {
      const std::string from = unusedColumnName(old, own);
      const std::string to = unusedColumnName(name, own);
      if (!later.contains(from) && !later.contains(to)) ofJoins_[join][from] = to;
    }
  }

  const DocumentChange* change_;
  std::map<NodeId, Renaming> ofSteps_;
  std::map<NodeId, Renaming> ofJoins_;
};

}  // namespace

Renaming renamingIn(const DocumentChange& change, NodeId data) {
  return Renamings(change).inTable(data);
}

Document withJoinedNamesFollowed(const DocumentChange& change) {
  Document followed = *change.after;
  for (const Renamings renamings(change); const auto& [join, renaming] : renamings.ofJoins())
    renameAfter(followed, join, renaming);
  return followed;
}

}  // namespace warplens::model
