#pragma once

#include <QPointer>

#include "widgets/volume/crop_handles.hpp"
#include "widgets/volume/scan_view.hpp"
#include "widgets/volume/slice_image.hpp"
#include "widgets/volume/slice_tool.hpp"

namespace warplens::widgets {

/// One slice at its physical aspect, with a crosshair, a scale bar, orientation letters and a readout.
/// The wheel steps through the slices, and with Ctrl zooms. Dragging pans, unless it takes hold of the
/// crosshair, the crop box or a tool.
class SliceView : public ScanView {
  Q_OBJECT

 public:
  struct Marks {
    Shape crosshair{};
    bool showsCrosshair = true;
    Box crop;
    bool editsCrop = false;
  };

  /// It is what lies under a right click.
  struct Spot {
    Shape voxel{};
    Paint paint = 0;
    Index label = 0;
  };

  /// The shape and geometry are of the whole volume.
  SliceView(const Shape& shape, const Geometry& geometry, const SliceLayout& layout,
            QWidget* parent = nullptr);

  void setVoxelGeometry(const Geometry& geometry);
  void setContent(SliceContent content);
  [[nodiscard]] const Shape& shape() const { return shape_; }
  /// For the same voxels as the content.
  void setPainted(PaintedSlice painted);
  /// `names` say what each paint stands for.
  void setLook(const SliceLook& look, QStringList names);
  void setMarks(const Marks& marks);
  /// It may be null.
  void setTool(SliceTool* tool);

  [[nodiscard]] SliceViewport::Pose pose() const { return viewport_.pose(); }
  void setPose(const SliceViewport::Pose& pose);

  [[nodiscard]] bool hasSlice() const { return !content_.values.empty(); }
  /// The middle of a voxel of the slice, in this widget.
  [[nodiscard]] QPointF toPixel(Index across, Index up) const;
  /// The index, position, value and class of the voxel under the mouse or, after a key, the crosshair.
  [[nodiscard]] QString readout() const;

 signals:
  void stepped(int slices);
  void crosshairMoved(const warplens::Shape& voxel);
  /// By a click or Enter.
  void picked(const warplens::Shape& voxel, Qt::KeyboardModifiers modifiers);
  void cropDragged(const warplens::Box& box);
  void windowDragged(warplens::Interval window);
  void menuRequested(QPoint global, const warplens::widgets::SliceView::Spot& spot);

 protected:
  void pressed(const QMouseEvent& event) override;
  void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) override;
  void dragged(QPointF from, const QMouseEvent& event) override;
  void released() override;
  void menuAsked(std::optional<QPointF> pixel) override;
  void hovered() override;
  void zoomAt(QPointF pixel, double factor) override;
  void resetView() override;

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// What a drag from some pixel takes hold of.
  struct Hold {
    std::optional<CropHandles::Grip> crop;
    /// The crosshair's lines that move sideways, and up and down.
    Qt::Orientations crosshair;
    bool tool = false;
  };

  [[nodiscard]] CropHandles cropHandles() const { return {marks_.crop, layout_.plane, viewport_}; }
  [[nodiscard]] SliceFrame frame() const {
    return {layout_.plane, marks_.crosshair.at(layout_.plane.normal()), viewport_, shape_, geometry_};
  }
  [[nodiscard]] QPointF crosshairPixel() const;
  [[nodiscard]] Hold holdAt(QPointF pixel) const;
  /// Nothing beside the slice.
  [[nodiscard]] std::optional<Index> placeAt(QPointF pixel) const;
  [[nodiscard]] Shape voxelOf(Index place) const;
  void dragCrosshair(QPointF pixel);
  void dragWindow(QPointF move);
  void redraw();
  void redrawPaints();
  void drawImage();
  void paintCrosshair(QPainter& painter) const;

  Shape shape_;
  Geometry geometry_;
  SliceLayout layout_;
  SliceViewport viewport_;
  SliceContent content_;
  SliceLook look_;
  QStringList paintNames_;
  Marks marks_;
  /// Null when it has to be drawn again.
  QImage shades_;
  /// Those with the overlay.
  QImage image_;
  QPointer<SliceTool> tool_;
  Hold hold_;
  bool readsCrosshair_ = false;
  int wheelRemainder_ = 0;
};

}  // namespace warplens::widgets
