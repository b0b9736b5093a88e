#pragma once

#include <QObject>

#include "app/gui/session/workspace.hpp"
#include "app/gui/volume/paint_keys.hpp"
#include "widgets/volume/slice_image.hpp"
#include "widgets/volume/slice_tool.hpp"

namespace warplens::gui {

/// What links the views of one volume: the voxels, the overlay, the crosshair and how they are shown.
class VolumeDisplay : public QObject {
  Q_OBJECT

 public:
  enum class OverlayStyle : std::uint8_t { fill, outline, hidden };

  struct Settings {
    /// The values from the first colour of the map to the last.
    Interval window;
    int colorMap = 0;
    Projection projection = Projection::none;
    OverlayStyle style = OverlayStyle::fill;
    double opacity = 0.6;
    bool showsCrosshair = true;
    bool blendsChannels = false;
    /// This column colours the objects. With none, their clusters or their labels do.
    std::string colorColumn;

    bool operator==(const Settings&) const = default;
  };

  struct FileChannel {
    /// It is the channel's latest version that has been computed.
    NodeId node{};
    QString name;
    widgets::ChannelLook look;

    bool operator==(const FileChannel&) const = default;
  };

  VolumeDisplay(ShownVolume volume, const model::Profile& profile, QObject* parent);

  /// It is the node whose voxels are shown, which may be a cropped or smoothed version of the data.
  [[nodiscard]] NodeId node() const { return shown_.node; }
  [[nodiscard]] const model::VolumeInfo& volume() const { return shown_.info; }
  void setVolume(const ShownVolume& volume);

  /// It is the automatic one for the values that are shown.
  [[nodiscard]] const model::Contrast& contrast() const { return contrast_; }
  void setContrast(const model::Contrast& automatic, Interval window);

  /// It is empty unless there are several.
  [[nodiscard]] const std::vector<FileChannel>& channels() const { return channels_; }
  void setChannels(std::vector<FileChannel> channels);
  [[nodiscard]] bool blends() const { return settings_.blendsChannels && !channels_.empty(); }

  /// It is that of the active step, and may be null.
  [[nodiscard]] widgets::SliceTool* tool() const { return tool_.get(); }
  void setTool(std::unique_ptr<widgets::SliceTool> tool);

  [[nodiscard]] const model::OverlaySpec& overlay() const { return overlay_; }
  [[nodiscard]] const PaintKeys& keys() const { return keys_; }
  void setOverlay(model::OverlaySpec overlay, PaintKeys keys);

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// A window with no width is not taken.
  template <class T>
  void set(T Settings::* setting, const T& value) {
    Settings changed = settings_;
    changed.*setting = value;
    if (std::isnormal(changed.window.width()) && changed.window.width() > 0 &&
        std::exchange(settings_, changed) != changed)
      emit settingsChanged();
  }

  /// The colour map, opaque, and its entry in a legend.
  [[nodiscard]] widgets::ColorTable levels() const;
  [[nodiscard]] widgets::Legend::Entry levelsEntry() const;
  /// The level, from 0 to 1, up to which the values are mostly ground; in 3D they would be a fog.
  [[nodiscard]] double groundLevel() const;
  /// Of the slices.
  [[nodiscard]] std::vector<widgets::Legend::Entry> legend() const;

  [[nodiscard]] const Shape& crosshair() const { return crosshair_; }
  /// It stops at the volume's faces.
  void moveCrosshair(const Shape& voxel);
  void moveSlice(int axis, Index position);
  /// Moves it, and tells of the click.
  void pick(const Shape& voxel, Qt::KeyboardModifiers modifiers);

  /// As it was asked for, which the prepared volume may not have caught up with.
  [[nodiscard]] const Box& crop() const { return crop_; }
  [[nodiscard]] bool editsCrop() const { return editsCrop_; }
  void setCrop(const Box& box, bool editable);

  /// Why what is shown is out of date; usually empty.
  [[nodiscard]] const QString& warning() const { return warning_; }
  void setWarning(const QString& text);

 signals:
  void volumeChanged();
  void contrastChanged();
  void channelsChanged();
  void channelChosen(int place);
  void toolChanged();
  void overlayChanged();
  void settingsChanged();
  /// Emitted when the crosshair or the crop box changes.
  void marksChanged();
  void warningChanged(const QString& text);
  void picked(const warplens::Shape& voxel, Qt::KeyboardModifiers modifiers);
  void cropDragged(const warplens::Box& box);

 private:
  ShownVolume shown_;
  model::OverlaySpec overlay_;
  PaintKeys keys_;
  Settings settings_;
  model::Contrast contrast_;
  std::vector<FileChannel> channels_;
  std::unique_ptr<widgets::SliceTool> tool_;
  Shape crosshair_;
  Box crop_;
  bool editsCrop_ = false;
  QString warning_;
};

}  // namespace warplens::gui
