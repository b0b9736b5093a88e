#include "app/gui/session/volume_edits.hpp"

#include "app/model/conditions.hpp"
#include "app/model/edits.hpp"
#include "app/model/wiring.hpp"

namespace warplens::gui {
namespace {

constexpr const char* pickAnalysis = "pick";

NodeId labelsShownBy(const model::Document& document, NodeId shown) {
  const model::Node& step = document.at(shown);
  if (step.descriptor().objectTable() == nullptr) return shown;
  return step.inputs.at(maskInputOf(step.descriptor())->id).node;
}

bool deletesByVoxels(const model::Node& step) {
  return step.analysis == pickAnalysis && !step.isOff && step.parameters["action"] == "delete" &&
         step.parameters["condition"].is_null();
}

QString channelName(const Workspace& workspace, NodeId id) {
  const model::Node& node = workspace.document().at(id);
  const auto& file = workspace.state(workspace.document().dataOf(id)).result;
  if (!file || file->channels.empty()) return {};
  const Json number = node.isData() ? Json(file->channel) : node.parameters[node.descriptor().channelField];
  return number.is_number() && number >= 0 && number < file->channels.size()
             ? QString::fromStdString(file->channels[number])
             : QString();
}

}  // namespace

void connectVoxels(model::Document& document, NodeId step, const std::string& input,
                   const VoxelSource& source) {
  std::optional<NodeId> node;
  if (const auto* id = std::get_if<NodeId>(&source)) node = *id;
  if (const auto* path = std::get_if<std::filesystem::path>(&source)) {
    node =
        document.add({.name = path->filename(), .path = std::filesystem::absolute(*path), .isHidden = true});
  }
  setSource(document, step, input, node);
}

void setVoxelSource(Workspace& workspace, NodeId step, const std::string& input, const VoxelSource& source) {
  const model::Descriptor& analysis = workspace.document().at(step).descriptor();
  workspace.session().edit(Workspace::tr("Change %1").arg(QString::fromStdString(analysis.title)),
                           [&](model::Document& document) {
                             connectVoxels(document, step, input, source);
                             removeUnused(document);
                           });
}

void pickObjects(Workspace& workspace, NodeId shown, bool keeps, const Json& values) {
  const QString title = keeps ? Workspace::tr("Keep Objects") : Workspace::tr("Delete Objects");
  NodeId step{};
  workspace.session().edit(title, [&](model::Document& document) {
    const NodeId source = step = labelsShownBy(document, shown);
    if (const std::optional<NodeId> table = document.objectsOf(shown))
      document.change(*table, [](model::Node& node) { node.selection.clear(); });
    if (!keeps && values.contains("at") && deletesByVoxels(document.at(source))) {
      document.change(source, [&](model::Node& node) {
        for (const Json& index : values["at"]) node.parameters["at"].push_back(index);
      });
      return;
    }
    Json parameters = values;
    parameters["action"] = keeps ? "keep" : "delete";
    step = addStep(document, document.dataOf(shown), model::findAnalysis(pickAnalysis), parameters, shown);
    insertAfter(document, step, source);
    if (source != shown) setSource(document, step, "values", document.at(shown).data().node);
  });
  if (!workspace.document().objectsOf(shown)) workspace.activate(step);
}

void pickObjectsWhere(Workspace& workspace, NodeId objects, const std::string& condition, bool keeps,
                      QObject& waiter) {
  const NodeId shown = workspace.document().at(objects).data().node;
  const std::vector<std::string>& measures =
      findField(model::findAnalysis(pickAnalysis).fields, "condition")->words;
  const auto isMeasure = [&](const std::string& name) {
    return name != model::labelColumn && std::ranges::count(measures, name) > 0;
  };
  if (std::ranges::all_of(expression::namesIn(condition), isMeasure)) {
    pickObjects(workspace, shown, keeps, {{"condition", condition}});
    return;
  }
  auto* channel = new Channel(workspace.jobs(), Channel::Outdated::finishes, &waiter);
  QObject::connect(channel, &Channel::failed, &workspace, &Workspace::failed);
  channel->ask(Workspace::tr("Finding the objects"), model::ObjectVoxelsQuery{objects, condition},
               [&workspace, shown, keeps, channel](const std::vector<Shape>& voxels) {
                 Json indices = Json::array();
                 for (const Index index : voxels | std::views::join) indices.push_back(index);
                 if (workspace.document().shows(shown) && !voxels.empty())
                   pickObjects(workspace, shown, keeps, {{"at", indices}});
                 channel->deleteLater();
               });
}

QString nameOfVoxels(const Workspace& workspace, NodeId id) {
  const model::Document& document = workspace.document();
  const model::Node& node = document.at(id);
  if (node.isData() || !node.descriptor().channelField.empty()) {
    QString channel = channelName(workspace, id);
    if (!channel.isEmpty()) return channel;
    if (node.isData()) return Workspace::tr("As opened");
  }
  std::vector<NodeId> alike = document.stepsOf(document.dataOf(id));
  std::erase_if(alike,
                [&](NodeId other) { return document.at(other).analysis != node.analysis || other >= id; });
  const QString title = QString::fromStdString(node.descriptor().title);
  if (node.isHidden) return Workspace::tr("%1 (removed)").arg(title);
  return alike.empty() ? title : QString("%1 %2").arg(title).arg(alike.size() + 1);
}

bool canRemove(const Workspace& workspace, NodeId step) {
  const model::Document& document = workspace.document();
  const NodeId data = document.dataOf(step);
  return workspace.table(data) != nullptr || !document.at(step).descriptor().isAddedOnOpening ||
         std::ranges::count(document.stepsOf(data), document.at(step).analysis,
                            [&](NodeId id) { return document.at(id).analysis; }) > 1;
}

}  // namespace warplens::gui
