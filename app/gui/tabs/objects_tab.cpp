#include "app/gui/tabs/objects_tab.hpp"

#include <QMenu>

#include "app/gui/volume/scene_panel.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {
namespace {

constexpr int volumeViewWeight = 50;

}  // namespace

ObjectsTab::ObjectsTab(Workspace& workspace, NodeId source, VolumeDisplay& display, QWidget* parent)
    : TableTab(workspace, source, parent), display_(&display) {
  const model::VolumeInfo& volume = display.volume();
  const std::array layouts = widgets::layOutSlices(volume.geometry);
  const std::optional<widgets::SliceLayout> only = widgets::onlySlice(volume.shape, volume.geometry);
  viewMenu().addSeparator();
  if (!only) viewMenu().addAction(widgets::icon("volume"), tr("&3D View"), this, &ObjectsTab::addScene);
  for (const widgets::SliceLayout& layout : layouts) {
    if (!only || only->title == layout.title) {
      viewMenu().addAction(tr("%1 Slice").arg(widgets::toQt(layout.title)), this,
                           [this, layout] { addSlice(layout); });
    }
  }
  if (!only) addScene();
  addSlice(only.value_or(layouts[0]));
}

widgets::ViewPanel* ObjectsTab::addScene() {
  return addView(makeView<ScenePanel>(*display_), volumeViewWeight);
}

widgets::ViewPanel* ObjectsTab::addSlice(const widgets::SliceLayout& layout) {
  return addView(makeView<SlicePanel>(*display_, layout), volumeViewWeight);
}

widgets::ViewPanel* ObjectsTab::viewFor(const Json& state) {
  for (const widgets::SliceLayout& layout : widgets::layOutSlices(display_->volume().geometry)) {
    if (state.value("plane", "") == layout.title) return addSlice(layout);
  }
  return state.at("view") == "3d" ? addScene() : TableTab::viewFor(state);
}

}  // namespace warplens::gui
