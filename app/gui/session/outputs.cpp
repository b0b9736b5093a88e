#include "app/gui/session/outputs.hpp"

#include "app/model/chain.hpp"
#include "app/model/edits.hpp"
#include "app/model/lines.hpp"
#include "widgets/table/clipboard.hpp"

namespace warplens::gui {
namespace {

using model::Port;

QString outOfDate(const Workspace& workspace, const QString& subject, NodeId maker) {
  return QObject::tr("%1 is out of date, because %2 did not finish. Mend or remove that step first")
      .arg(subject, QString::fromStdString(workspace.document().at(maker).descriptor().title));
}

bool hasColumn(const model::Document& document, const Port& port, const std::string& column) {
  const model::Node& node = document.at(port.node);
  if (node.isData() || (port.output.empty() && node.descriptor().addsColumns()) ||
      node.descriptor().keepsAllColumns)
    return true;
  return model::columnsInParameters(node).contains(column) ||
         expression::namesIn(document.conditionOf(node.id)).contains(column);
}

QString obstacleTo(const Workspace& workspace, const Port& port) {
  const model::Document& document = workspace.document();
  const NodeId data = document.dataOf(port.node);
  const LiveTable* table = workspace.table(data);
  if (table == nullptr) {
    for (const NodeId version : ancestorsOf(document, port)) {
      if (document.at(version).replacesInput() && !document.at(version).isOff &&
          !workspace.state(version).isOnTrack())
        return outOfDate(workspace, QObject::tr("the volume"), version);
    }
    return {};
  }
  if (!workspace.state(data).isOnTrack())
    return QObject::tr("the table is out of date, because what it is made from could not be computed");
  for (const NodeId needed : ancestorsOf(document, port)) {
    const model::Node& step = document.at(needed);
    if (step.replacesInput() && !step.isOff && document.shows(needed) && !workspace.state(needed).isOnTrack())
      return outOfDate(workspace, QObject::tr("the table"), needed);
  }
  if (document.measurerOf(data) && workspace.state(data).status == Status::computing)
    return QObject::tr("the objects are still being measured");
  for (const model::ColumnInfo& column : table->info().columns) {
    if (column.maker && !workspace.state(*column.maker).isOnTrack() &&
        hasColumn(document, port, column.name)) {
      return outOfDate(workspace, QObject::tr("column \"%1\"").arg(QString::fromStdString(column.name)),
                       *column.maker);
    }
  }
  return {};
}

}  // namespace

model::PortKind portKindOf(const Workspace& workspace, const Port& port) {
  const model::Document& document = workspace.document();
  return kindOfPort(document, port, workspace.kindOf(document.dataOf(port.node)))
      .value_or(model::PortKind::table);
}

Output outputOf(const Workspace& workspace, const Port& port) {
  Output output{.document = lineageOf(workspace.document(), {port.node}),
                .port = port,
                .subject = subjectOf(workspace.document(), port),
                .kind = model::fileKindOf(portKindOf(workspace, port)),
                .obstacle = obstacleTo(workspace, port)};
  // The table does without the columns of a step that failed or was cancelled.
  for (const model::Node& node : workspace.document().nodes()) {
    const bool isLeftOut = node.id != port.node && node.descriptor().addsColumns() &&
                           output.document.shows(node.id) &&
                           workspace.session().table(workspace.document().dataOf(node.id)) != nullptr &&
                           !workspace.state(node.id).isOnTrack();
    if (isLeftOut) output.document.change(node.id, [](model::Node& step) { step.isHidden = true; });
  }
  return output;
}

std::optional<Output> narrowedToSelectedObjects(const Workspace& workspace, const Output& output) {
  const NodeId data = workspace.document().dataOf(output.port.node);
  const LiveTable* objects = workspace.selectable(data);
  if (objects == nullptr || objects->id() == data) return std::nullopt;
  const model::Document& document = workspace.document();
  const NodeId measurer = document.at(objects->id()).data().node;
  const bool isOfTheirLine = originOf(document, output.port.node) == originOf(document, measurer);
  if (!isOfTheirLine || !ancestorsOf(document, {measurer}).contains(output.port.node)) return std::nullopt;
  const model::PortKind kind = portKindOf(workspace, output.port);
  if (!objects->isPartlySelected() || (kind != model::PortKind::mask && kind != model::PortKind::surface))
    return std::nullopt;
  return outputOf(
      workspace, {objects->id(), kind == model::PortKind::mask ? Port::selectedMask : Port::selectedSurface});
}

bool refuse(Workspace& workspace, const Output& output) {
  if (!output.obstacle.isEmpty()) emit workspace.failed({output.obstacle.toStdString()});
  return !output.obstacle.isEmpty();
}

void write(Workspace& workspace, const Output& output, const std::filesystem::path& path,
           Destination destination) {
  workspace.exporter().write(output.document, output.kind,
                             {.target = output.port,
                              .path = path,
                              .guardFormulas = widgets::guardsFormulas(),
                              .keepsCrop = output.keepsCrop},
                             destination);
}

void openAsTable(Workspace& workspace, const Output& output) {
  if (refuse(workspace, output)) return;
  const model::Node& data = workspace.document().at(workspace.document().dataOf(output.port.node));
  const bool isSelection = output.port == Port{data.id, Port::selection};
  for (const NodeId other : workspace.document().allData()) {
    if (grouperOf(workspace.document(), other) != output.port.node || !workspace.isOpen(other)) continue;
    workspace.activate(other);
    return;
  }
  workspace.open({.name = data.stem() + ' ' + output.subject,
                  .analysis = model::openAnalysis,
                  .inputs = {{model::dataInput, isSelection ? Port{data.id, Port::table} : output.port}},
                  .where = isSelection ? data.selection : ""});
}

}  // namespace warplens::gui
