#include "app/model/edits.hpp"

#include "app/model/chain.hpp"
#include "app/model/renaming.hpp"
#include "app/model/wiring.hpp"

namespace warplens::model {
namespace {

Json valuesFor(const Descriptor& analysis, const Json& values) {
  Json own = Json::object();
  for (const Field& field : fieldsWithFeeders(analysis)) {
    if (values.contains(field.id)) own[field.id] = values[field.id];
  }
  return own;
}

/// Makes all the steps that read `from` read `to`, but for `to` itself.
void redirectSteps(Document& document, const Port& from, const Port& to) {
  for (const Document before = document; const Node& node : before.nodes()) {
    if (node.isData() || node.id == to.node) continue;
    document.change(node.id,
                    [&](Node& step) { std::ranges::replace(step.inputs | std::views::values, from, to); });
  }
}

NodeId findOrAddFeeder(Document& document, NodeId data, const Descriptor& feeder, const Json& values) {
  for (const NodeId step : document.stepsOf(data)) {
    if (document.at(step).analysis != feeder.id) continue;
    setParameters(document, step, values);
    return step;
  }
  return addStep(document, data, feeder, values);
}

void applyChanges(Node& step, const Json& changes) {
  const std::vector<Field>& fields = step.descriptor().fields;
  const Json before = step.parameters;
  Json own = Json::object();
  for (const auto& [id, value] : changes.items()) {
    if (findField(fields, id) == nullptr) continue;
    own[id] = value;
    if (value == before.value(id, Json())) continue;
    for (const Field& field : fields) {
      if (field.clearedBy == id || field.clearedBy == Field::anyOther)
        step.parameters[field.id] = field.defaultValue;
    }
  }
  step.parameters.update(own);
}

/// The tables that are made from the step's get its columns too, so the names of their steps' columns count.
NameSet namesTakenFrom(const Document& document, NodeId step, NameSet taken) {
  for (const NodeId table : tablesSharingColumnsOf(document, document.dataOf(step))) {
    for (const NodeId other : document.stepsOf(table)) {
      if (other == step) continue;
      for (std::string& name : givenColumnNames(document.at(other))) taken.insert(std::move(name));
    }
  }
  return taken;
}

/// A name that is in use may be only on the way to another, so the later steps keep the one that they have.
void pinNewName(Document& document, NodeId step, const NameSet& original) {
  const ColumnNaming& naming = document.at(step).descriptor().columnNaming;
  const Json name = document.at(step).parameters.value(naming.nameField, Json());
  if (naming.renamedField.empty() ||
      (name.is_string() && namesTakenFrom(document, step, original).contains(toString(name))))
    return;
  document.change(step, [&](Node& node) {
    node.columnNames = name.is_string() ? std::vector{toString(name)} : std::vector<std::string>();
  });
}

bool dropsColumns(const Node& step) {
  return step.replacesInput() && step.descriptor().purpose == Purpose::columns &&
         step.descriptor().columnNaming.renamedField.empty();
}

/// Tells whether a step that only reads the table has the same rows, and its columns, after another.
bool isUntouchedBy(const Node& reader, const Node& step) {
  if (!step.replacesInput()) return true;
  const std::set<std::string> needed = columnsInParameters(reader);
  const auto isNeeded = [&](const std::string& name) { return needed.contains(name); };
  return step.descriptor().purpose == Purpose::columns &&
         !(dropsColumns(step) && std::ranges::any_of(columnsInParameters(step), isNeeded));
}

/// The steps that only read the table are put after one that now changes it, so that they stay up to date.
void moveReadersAfter(Document& document, NodeId step) {
  const std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  arrangeSteps(document, document.dataOf(step), steps);
  if (dropsColumns(document.at(step))) return;
  const auto place = std::ranges::find(steps, step);
  const std::optional<NodeId> next = place + 1 != steps.end() ? std::optional(place[1]) : std::nullopt;
  for (auto reader = steps.begin(); reader != place; ++reader) {
    const auto isPassable = [&](NodeId between) {
      return isUntouchedBy(document.at(*reader), document.at(between));
    };
    if (!canSwitchOff(document.at(*reader)) && std::all_of(reader + 1, place, isPassable))
      moveStep(document, *reader, next);
  }
}

void followNameChange(Document& document, const Node& before, const NameSet& original) {
  pinNewName(document, before.id, original);
  const std::vector<std::string> own = ownColumnNames(document.at(before.id));
  if (own.empty() || own == ownColumnNames(before)) return;
  const bool isNamedByUser = !before.descriptor().columnNaming.nameField.empty();
  const bool isFree = !namesTakenFrom(document, before.id, original).contains(own.front());
  document.change(before.id, [&](Node& step) {
    // A name that is in use may be only on the way to another, so the column keeps the one that it has.
    if (isNamedByUser && isFree) step.columnNames = own;
    step.columnNames.resize(std::min(step.columnNames.size(), own.size()));
  });
  pinColumnNames(document, before.id, original);
}

}  // namespace

NodeId addStep(Document& document, NodeId data, const Descriptor& analysis, const Json& values,
               std::optional<NodeId> focus) {
  Node step{.analysis = analysis.id,
            .parameters = withDefaults(analysis.fields, Json::object()),
            .inputs = defaultInputs(document, analysis, focus.value_or(data))};
  for (const Field& field : analysis.fields) {
    if (values.contains(field.id)) step.parameters[field.id] = values[field.id];
  }
  for (const Input& input : analysis.inputs) {
    if (input.madeBy.empty()) continue;
    const Descriptor& feeder = findAnalysis(input.madeBy);
    const Json own = valuesFor(feeder, values);
    if (own.empty() && step.inputs.contains(input.id)) continue;
    step.inputs.try_emplace(input.id, findOrAddFeeder(document, data, feeder, own));
  }

  const NodeId id = document.add(std::move(step));
  joinLine(document, id);
  if (analysis.replacesInput && analysis.takes(DataKind::table)) moveReadersAfter(document, id);
  pinNewName(document, id, {});
  followRenaming(document, nullptr, id);
  if (const Output* table = analysis.objectTable()) {
    document.add({.name = document.unusedName(document.at(data).stem() + " objects"),
                  .analysis = openAnalysis,
                  .inputs = {{dataInput, {id, table->id}}}});
  }
  return id;
}

Json sharedParameters(const Node& step, const Descriptor& other) {
  Json shared = Json::object();
  for (const Field& field : other.fields) {
    if (field.inForm && step.parameters.contains(field.id)) shared[field.id] = step.parameters[field.id];
  }
  return shared;
}

void pinColumnNames(Document& document, NodeId step, const NameSet& original) {
  const std::vector<std::string> own = ownColumnNames(document.at(step));
  if (document.at(step).columnNames.size() >= own.size()) return;
  const NameSet taken = namesTakenFrom(document, step, original);
  document.change(step, [&](Node& node) {
    while (node.columnNames.size() < own.size())
      node.columnNames.push_back(unusedColumnName(own[node.columnNames.size()], taken));
  });
}

void setParameters(Document& document, NodeId step, const Json& changes, const NameSet& original) {
  for (const NodeId feeder : document.feedersOf(step))
    document.change(feeder, [&](Node& node) { applyChanges(node, changes); });
  Node changed = document.at(step);
  applyChanges(changed, changes);
  if (changed == document.at(step)) return;

  pinColumnNames(document, step, original);
  const Node before = document.at(step);
  document.change(step, [&](Node& node) { node.parameters = changed.parameters; });
  followNameChange(document, before, original);
  followRenaming(document, &before, step);
}

void setInput(Document& document, NodeId step, const std::string& input, NodeId other) {
  const Port port{other, Port::table};
  const std::set<NodeId> needed = ancestorsOf(document, port);
  // What the other table is made from has to run first, and it cannot be made from this step.
  std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  const auto place = std::ranges::find(steps, step);
  const auto last = std::find_if(steps.rbegin(), std::reverse_iterator(place), [&](NodeId id) {
                      return needed.contains(id);
                    }).base();
  if (last != place) std::rotate(place, place + 1, last);
  arrangeSteps(document, document.dataOf(step), steps);
  document.change(step, [&](Node& node) {
    node.inputs[input] = port;
    for (const Field& field : node.descriptor().fields) {
      if (field.clearedBy == input || field.input == input) node.parameters[field.id] = field.defaultValue;
    }
  });
}

void setInPlace(Document& document, NodeId step, bool isInPlace) {
  const std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  document.change(step, [&](Node& node) {
    node.isInPlace = isInPlace;
    node.isOff = node.followsSelection = false;
  });
  arrangeSteps(document, document.dataOf(step), steps);
  if (isInPlace) moveReadersAfter(document, step);
}

void switchOff(Document& document, NodeId step, bool isOff) {
  if (isOff) setAsideReusedName(document, step);
  const Node before = document.at(step);
  document.change(step, [&](Node& node) { node.isOff = isOff; });
  followRenaming(document, &before, step);
  if (!isOff) restoreReusedName(document, step);
}

void moveStep(Document& document, NodeId step, std::optional<NodeId> next) {
  const NodeId data = document.dataOf(step);
  const std::vector<NodeId> steps = orderWith(document, step, next);
  // The names of columns are put back meanwhile, so that each step gets those of its new place.
  std::vector<NodeId> renamers;
  std::ranges::copy_if(orderedSteps(document, data), std::back_inserter(renamers), [&](NodeId id) {
    return !document.at(id).isOff && !document.at(id).descriptor().columnNaming.renamedField.empty();
  });
  for (const NodeId id : renamers | std::views::reverse) switchOff(document, id, true);
  arrangeSteps(document, data, steps);
  for (const NodeId id : steps) {
    if (std::ranges::count(renamers, id) > 0) switchOff(document, id, false);
  }
}

void removeNode(Document& document, NodeId id) {
  const Node removed = document.at(id);
  if (removed.replacesInput()) {
    switchOff(document, id, true);
    document.put(removed);
    redirectSteps(document, {id}, removed.data());
  } else if (!removed.isData()) {
    leaveLine(document, id);
  }
  for (const NodeId data : document.allData()) {
    const std::optional<NodeId> measurer = document.measurerOf(data);
    if (data == id || (measurer && (measurer == id || document.dataOf(*measurer) == id)))
      document.change(data, [](Node& node) { node.isHidden = true; });
  }
  document.change(id, [](Node& node) { node.isHidden = true; });
  removeUnused(document);
}

void removeUnused(Document& document) {
  std::vector<NodeId> shown;
  for (const Node& node : document.nodes()) {
    if (document.shows(node.id)) shown.push_back(node.id);
  }
  document = lineageOf(document, shown);
}

std::vector<NodeId> tablesSharingColumnsOf(const Document& document, NodeId data) {
  std::vector<NodeId> tables{data};
  for (const Node& node : document.nodes()) {
    if (node.analysis != openAnalysis || document.dataOf(node.data().node) != data) continue;
    const Node& maker = document.at(node.data().node);
    const bool hasItsColumns = maker.isData() || maker.descriptor().keepsAllColumns ||
                               maker.descriptor().addsColumns() || grouperOf(document, node.id);
    if (hasItsColumns)
      std::ranges::copy(tablesSharingColumnsOf(document, node.id), std::back_inserter(tables));
  }
  return tables;
}

Document lineageOf(const Document& document, const std::vector<NodeId>& wanted) {
  std::multimap<NodeId, NodeId> columnSteps;
  for (const Node& node : document.nodes()) {
    if (!node.isHidden && node.descriptor().addsColumns()) columnSteps.emplace(node.data().node, node.id);
  }
  std::set<NodeId> needed;
  std::vector<NodeId> left = wanted;
  for (const NodeId id : wanted) {
    if (document.at(id).isData()) left.push_back(document.currentVersionOf(id));
  }
  while (!left.empty()) {
    const NodeId id = left.back();
    left.pop_back();
    if (!needed.insert(id).second) continue;
    for (const Port& port : document.at(id).inputs | std::views::values)
      left.push_back(document.nodeBehind(port));
    for (auto [step, end] = columnSteps.equal_range(id); step != end; ++step) left.push_back(step->second);
  }

  Document lineage = document;
  for (const Node& node : document.nodes()) {
    if (!needed.contains(node.id)) lineage.erase(node.id);
  }
  return lineage;
}

}  // namespace warplens::model
