#include "app/gui/session/table_edits.hpp"

#include "app/gui/session/first_steps.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "app/model/wiring.hpp"
#include "base/expression/list.hpp"

namespace warplens::gui {
namespace {

QString editTitle(const char* verb, const std::string& subject) {
  return Workspace::tr(verb).arg(QString::fromStdString(subject));
}

/// A table of groups is joined back by the very keys that made it.
void matchByKeysOfGroups(model::Document& document, NodeId step, NodeId other) {
  const std::optional<NodeId> grouper = grouperOf(document, other);
  if (!grouper || document.dataOf(*grouper) != document.dataOf(step)) return;
  const model::Node& grouping = document.at(*grouper);
  Json own = Json::array();
  Json theirs = Json::array();
  for (const expression::Item& key :
       expression::trySplitList(model::toString(grouping.parameters[grouping.descriptor().groupKeysField]))) {
    own.push_back(expression::Item{key.text}.name());
    theirs.push_back(key.name());
  }
  for (const model::Field& field : document.at(step).descriptor().fields) {
    if (field.isOrdered) setParameters(document, step, {{field.id, field.input.empty() ? own : theirs}});
  }
}

void connectOtherTable(Workspace& workspace, model::Document& document, NodeId step, const OtherData& other) {
  NodeId data{};
  if (const auto* path = std::get_if<std::filesystem::path>(&other)) {
    data = document.add(
        {.name = document.unusedName(path->filename()), .path = std::filesystem::absolute(*path)});
    workspace.keepInBackground(data);
  } else {
    data = std::get<NodeId>(other);
  }
  setInput(document, step, document.at(step).descriptor().otherTableInput()->id, data);
  matchByKeysOfGroups(document, step, data);
}

void placeInVolume(model::Document& document, NodeId id, const NewStep& step) {
  if (step.before) insertBefore(document, id, *step.before);
  for (const model::Input& input : document.at(id).descriptor().inputs) {
    if (input.isFile && step.other)
      std::visit([&](const auto& source) { connectVoxels(document, id, input.id, source); }, *step.other);
  }
}

/// A chart of many columns can do without one.
void dropFromLists(model::Node& chart, const std::string& column) {
  for (const model::Field& field : chart.descriptor().fields) {
    Json& names = chart.parameters[field.id];
    if (field.kind == model::FieldKind::column && names.is_array() && names.size() > 2)
      std::erase(names.get_ref<Json::array_t&>(), Json(column));
  }
}

bool startsBlank(const model::Node& step) {
  return step.isIncomplete() ||
         (step.descriptor().replacesInput && step.descriptor().takes(DataKind::table) &&
          step.descriptor().otherTableInput() == nullptr);
}

void removeBlankTrial(Workspace& workspace, std::optional<NodeId> spared = {}) {
  const std::optional<NodeId> trial = workspace.trialStep();
  if (trial && trial != spared && workspace.document().shows(*trial) &&
      startsBlank(workspace.document().at(*trial)))
    workspace.removeStep(*trial);
}

}  // namespace

NodeId addAndShow(Workspace& workspace, NodeId data, const NewStep& step) {
  removeBlankTrial(workspace, step.before);
  NodeId id{};
  workspace.session().edit(editTitle("Add %1", model::findAnalysis(step.analysis).title),
                           [&](model::Document& document) {
                             id = addSuggestedStep(document, workspace, data, step.analysis, step.values);
                             if (workspace.table(data) == nullptr) {
                               placeInVolume(document, id, step);
                               return;
                             }
                             if (step.before && !document.at(id).descriptor().isChart())
                               moveStep(document, id, step.before);
                             if (step.other) connectOtherTable(workspace, document, id, *step.other);
                           });
  workspace.activate(id);
  if (step.awaitsChoice && startsBlank(workspace.document().at(id))) workspace.setTrialStep(id);
  return id;
}

std::vector<NodeId> otherDataFor(const Workspace& workspace, NodeId data) {
  std::vector<NodeId> tables = workspace.document().allData();
  std::erase_if(tables, [&](NodeId other) {
    const model::Document& document = workspace.document();
    return !workspace.isOpen(other) || workspace.kindOf(other) != workspace.kindOf(data) ||
           !canRead(document, data, other);
  });
  return tables;
}

void setOtherTable(Workspace& workspace, NodeId step, const OtherData& other) {
  workspace.session().edit(
      editTitle("Change %1", workspace.document().at(step).descriptor().title),
      [&](model::Document& document) { connectOtherTable(workspace, document, step, other); });
}

void filterRows(Workspace& workspace, NodeId data, const std::string& condition, bool excludes) {
  removeBlankTrial(workspace);
  const model::Descriptor& analysis = model::findAnalysis(excludes ? "exclude" : "keep");
  NodeId id{};
  workspace.session().edit(QString::fromStdString(analysis.title), [&](model::Document& document) {
    id = addSuggestedStep(document, workspace, data, analysis.id, {{"condition", condition}});
    document.change(data, [](model::Node& node) { node.selection.clear(); });
    // The rows that are left may lie outside the histograms' ranges.
    for (const NodeId step : document.stepsOf(data)) {
      const model::View* view =
          document.at(step).descriptor().findView(model::ViewKind::histogram, DataKind::table);
      if (view != nullptr) setParameters(document, step, {{view->field(model::Role::range), nullptr}});
    }
  });
  workspace.activate(id);
}

void nameRows(Workspace& workspace, NodeId data, const std::string& condition, const std::string& name) {
  workspace.addStep(data, "derive",
                    {{"name", name}, {"expression", std::format("ifmissing({}, false)", condition)}});
}

std::vector<std::string> namedSelections(const Workspace& workspace, NodeId data) {
  std::vector<std::string> names;
  const LiveTable& table = *workspace.table(data);
  for (const NodeId step : workspace.document().stepsOf(data)) {
    std::ranges::copy_if(table.columnsMadeBy(step), std::back_inserter(names), [&](const std::string& name) {
      return table.info().find(name)->kind == ColumnKind::boolean;
    });
  }
  return names;
}

void hideColumn(Workspace& workspace, NodeId data, const std::string& column) {
  constexpr const char* hide = "hide";
  workspace.session().edit(editTitle("Hide %1", column), [&](model::Document& document) {
    for (const NodeId step : document.stepsOf(data)) {
      if (!document.at(step).descriptor().isChart()) continue;
      document.change(step, [&](model::Node& chart) { dropFromLists(chart, column); });
      if (model::columnsInParameters(document.at(step)).contains(column)) removeNode(document, step);
    }
    const std::vector<NodeId> steps = orderedSteps(document, data);
    const bool extendsLast =
        !steps.empty() && document.at(steps.back()).analysis == hide && !document.at(steps.back()).isOff;
    const NodeId step =
        extendsLast ? steps.back() : addSuggestedStep(document, workspace, data, hide, Json::object());
    document.change(step, [&](model::Node& node) { node.parameters["columns"].push_back(column); });
  });
}

void switchStepOff(Workspace& workspace, NodeId step, bool isOff) {
  workspace.session().edit(
      editTitle(isOff ? "Switch Off %1" : "Switch On %1", workspace.document().at(step).descriptor().title),
      [&](model::Document& document) { switchOff(document, step, isOff); });
}

std::optional<std::vector<NodeId>> orderAfterShift(const model::Document& document, NodeId step,
                                                   bool earlier) {
  std::vector<NodeId> steps = orderedSteps(document, document.dataOf(step));
  const auto place = std::ranges::find(steps, step);
  if (place == steps.end() || place == (earlier ? steps.begin() : steps.end() - 1)) return std::nullopt;
  std::iter_swap(place, earlier ? place - 1 : place + 1);
  return isPossibleOrder(document, steps) ? std::optional(steps) : std::nullopt;
}

void shiftStep(Workspace& workspace, NodeId step, bool earlier) {
  const std::optional<std::vector<NodeId>> steps = orderAfterShift(workspace.document(), step, earlier);
  if (!steps) return;
  const auto next = std::ranges::find(*steps, step) + 1;
  workspace.session().edit(
      editTitle("Move %1", workspace.document().at(step).descriptor().title), [&](model::Document& document) {
        moveStep(document, step, next != steps->end() ? std::optional(*next) : std::nullopt);
      });
}

void renameData(Workspace& workspace, NodeId data, const std::string& name) {
  if (name == workspace.document().at(data).name) return;
  workspace.session().edit(
      editTitle("Rename %1", workspace.document().at(data).name), [&](model::Document& document) {
        document.change(data, [&](model::Node& node) { node.name = document.unusedName(name); });
      });
}

}  // namespace warplens::gui
