#include "app/gui/volume/objects_tab.hpp"

#include <QMenu>

#include "app/gui/volume/scene_panel.hpp"
#include "app/gui/volume/slice_panel.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"

namespace warplens::gui {

ObjectsTab::ObjectsTab(Session& session, SourceId source, VolumeDisplay& display, QWidget* parent)
    : TableTab(session, source, parent) {
  constexpr int weight = 50;
  const auto addScene = [this, &display] { addView(makeView<ScenePanel>(display), weight); };
  const auto addSlice = [this, &display](const widgets::SliceLayout& layout) {
    addView(makeView<SlicePanel>(display, layout), weight);
  };
  const Volume& volume = display.whole();
  const std::array layouts = widgets::layOutSlices(volume.geometry);
  const std::optional<widgets::SliceLayout> only = widgets::onlySlice(volume.shape, volume.geometry);
  viewMenu().addSeparator();
  if (!only) viewMenu().addAction(widgets::icon("volume"), tr("&3D View"), this, addScene);
  for (const widgets::SliceLayout& layout : layouts) {
    if (!only || only->title == layout.title) {
      viewMenu().addAction(tr("%1 Slice").arg(widgets::toQt(layout.title)), this,
                           [addSlice, layout] { addSlice(layout); });
    }
  }
  if (!only) addScene();
  addSlice(only.value_or(layouts[0]));
}

}  // namespace warplens::gui
