#include "app/gui/volume/volume_display.hpp"

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

VolumeDisplay::VolumeDisplay(ShownVolume volume, const model::Profile& profile, QObject* parent)
    : QObject(parent),
      shown_(std::move(volume)),
      settings_{profile.contrast.window},
      contrast_(profile.contrast),
      crosshair_(shown_.info.box.nearestTo(
          {shown_.info.shape[0] / 2, shown_.info.shape[1] / 2, shown_.info.shape[2] / 2})),
      crop_(shown_.info.box) {}

void VolumeDisplay::setVolume(const ShownVolume& volume) {
  const Box box = volume.info.box;
  const bool recropped = std::exchange(shown_, volume).info.box != box;
  emit volumeChanged();
  if (recropped) moveCrosshair(box.nearestTo(crosshair_));
}

void VolumeDisplay::setContrast(const model::Contrast& automatic, Interval window) {
  contrast_ = automatic;
  set(&Settings::window, window);
  emit contrastChanged();
}

void VolumeDisplay::setChannels(std::vector<FileChannel> channels) {
  if (std::exchange(channels_, std::move(channels)) != channels_) emit channelsChanged();
}

void VolumeDisplay::setTool(std::unique_ptr<widgets::SliceTool> tool) {
  // Its own signal may have led here.
  if (tool_) tool_.release()->deleteLater();
  tool_ = std::move(tool);
  emit toolChanged();
}

void VolumeDisplay::setOverlay(model::OverlaySpec overlay, PaintKeys keys) {
  overlay_ = std::move(overlay);
  keys_ = std::move(keys);
  keys_.names.resize(outsidePaint + 1);
  keys_.names.back() = tr("Outside the region");
  keys_.onSlices.back() = {10, 16, 48, PaintKeys::solid};
  keys_.inScene.back() = {};
  emit overlayChanged();
}

widgets::ColorTable VolumeDisplay::levels() const {
  const widgets::ColorMap& map = widgets::colorMaps().at(settings_.colorMap);
  widgets::ColorTable table;
  for (int level = 0; widgets::Rgba& color : table) color = toRgba(map.at(level++ / 255.0), PaintKeys::solid);
  return table;
}

double VolumeDisplay::groundLevel() const {
  // A window that the user has put on the ground is to show it.
  const double level = (contrast_.background - settings_.window.low) / settings_.window.width();
  return level > 0 && level < 0.9 ? level : 0;
}

widgets::Legend::Entry VolumeDisplay::levelsEntry() const {
  const Interval window = settings_.window;
  const auto toText = [&](double value) {
    return widgets::toQt(formatNumber(roundToPrecision(value, window.width() / 50)));
  };
  const std::vector<QRgb>& stops = widgets::colorMaps().at(settings_.colorMap).stops;
  return {toText(window.high), {stops.begin(), stops.end()}, toText(window.low)};
}

std::vector<widgets::Legend::Entry> VolumeDisplay::legend() const {
  std::vector entries{levelsEntry()};
  if (blends()) {
    entries.clear();
    for (const FileChannel& channel : channels_)
      entries.push_back({channel.name, {QColor(channel.look.color)}});
  }
  if (settings_.style != OverlayStyle::hidden)
    entries.insert(entries.end(), keys_.legend.begin(), keys_.legend.end());
  return entries;
}

void VolumeDisplay::moveCrosshair(const Shape& voxel) {
  if (std::exchange(crosshair_, volume().wholeBox().nearestTo(voxel)) != crosshair_) emit marksChanged();
}

void VolumeDisplay::moveSlice(int axis, Index position) {
  Shape voxel = crosshair_;
  voxel.at(axis) = position;
  moveCrosshair(voxel);
}

void VolumeDisplay::pick(const Shape& voxel, Qt::KeyboardModifiers modifiers) {
  moveCrosshair(voxel);
  emit picked(voxel, modifiers);
}

void VolumeDisplay::setCrop(const Box& box, bool editable) {
  if (box == crop_ && editable == editsCrop_) return;
  crop_ = box;
  editsCrop_ = editable;
  emit marksChanged();
}

void VolumeDisplay::setWarning(const QString& text) {
  if (std::exchange(warning_, text) != text) emit warningChanged(text);
}

}  // namespace warplens::gui
