#include "app/gui/volume/voxel_menu.hpp"

#include <QMenu>

#include "app/gui/session/table_edits.hpp"
#include "app/gui/session/volume_edits.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

void addPickActions(QMenu& menu, Workspace& workspace, VolumeDisplay& display,
                    const widgets::SliceView::Spot& spot, NodeId shown) {
  const std::optional<NodeId> objects = display.overlay().objects;
  const LiveTable* table = objects && workspace.isOpen(*objects) ? workspace.table(*objects) : nullptr;
  for (const bool keeps : {false, true}) {
    const QIcon icon = widgets::icon(keeps ? "keep" : "exclude");
    if (spot.label > 0) {
      menu.addAction(
          icon,
          (keeps ? QObject::tr("Keep Only Object %1") : QObject::tr("&Delete Object %1")).arg(spot.label),
          &display, [&workspace, shown, keeps, voxel = spot.voxel] {
            if (workspace.document().shows(shown)) pickObjects(workspace, shown, keeps, {{"at", voxel}});
          });
    }
    if (table == nullptr || table->selectedRows().value_or(0) == 0) continue;
    menu.addAction(
        icon,
        keeps ? QObject::tr("&Keep Only the Selected Objects") : QObject::tr("Delete the &Selected Objects"),
        table, [&workspace, &display, table, keeps] {
          pickObjectsWhere(workspace, table->id(), table->applied(), keeps, display);
        });
  }
}

}  // namespace

void addVoxelActions(QMenu& menu, Workspace& workspace, VolumeDisplay& display,
                     const widgets::SliceView::Spot& spot) {
  const NodeId volume = workspace.document().dataOf(display.node());
  const auto addStep = [&](const QString& text, const NewStep& step) {
    menu.addAction(widgets::icon(model::findAnalysis(step.analysis).icon), text, &display,
                   [&workspace, volume, step] { addAndShow(workspace, volume, step); });
  };
  const model::OverlaySpec& overlay = display.overlay();
  if (overlay.objects) {
    addPickActions(menu, workspace, display, spot, workspace.document().at(*overlay.objects).data().node);
  } else if (overlay.port) {
    addPickActions(menu, workspace, display, spot, overlay.port->node);
  }
  if (display.keys().clusterBounds && spot.paint != 0 && spot.paint != outsidePaint) {
    addStep(QObject::tr("Take Cluster %1 as a &Mask").arg(spot.paint - 1),
            {"phase", {{"cluster", spot.paint - 1}}});
  }
  menu.addSeparator();
  menu.addAction(widgets::icon("split"), QObject::tr("Split &Touching Objects"), &display,
                 [&workspace, volume] { workspace.activate(workspace.chooseAnalysis(volume, "split")); });
  addStep(QObject::tr("Limit to a C&ylinder"), {"region"});
  addStep(QObject::tr("Limit to the Sample's &Envelope"), {"region", {{"kind", "envelope"}}});
  addStep(QObject::tr("Draw a &Region"), {"region", {{"kind", "outline"}}});
  addStep(QObject::tr("&Brush and Scissors"), {"paint"});
  addStep(QObject::tr("Ru&ler"), {"ruler"});
}

}  // namespace warplens::gui
