#pragma once

#include <QWidget>
#include <optional>

#include "compute/core/interval.hpp"
#include "widgets/volume/slice_layout.hpp"

namespace warplens::widgets {

class SliceCanvas;

/// One slice at its physical aspect, with a scale bar, orientation letters and a readout.
/// The wheel steps through the slices, Ctrl with the wheel zooms, dragging pans and a double click resets.
class SliceView : public QWidget {
  Q_OBJECT

 public:
  SliceView(const Shape& shape, const Geometry& geometry, SliceLayout layout, QWidget* parent = nullptr);

  /// What is left out stays as it was.
  void setSlice(Index position, std::optional<Slice> values, Interval window,
                const std::optional<Slice>& mask);

  /// The middle of a voxel of the slice, in this widget.
  [[nodiscard]] QPointF toPixel(Index across, Index up) const;

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void stepped(int slices);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  [[nodiscard]] double unitsPerPixel() const;
  [[nodiscard]] QPointF toScene(QPointF pixel) const;
  [[nodiscard]] QString readout() const;
  void zoomAt(QPointF pixel, double factor);
  void resetView();
  void redraw();

  SliceLayout layout_;
  std::string unit_;
  QSizeF voxels_;
  QPointF voxelSize_;
  SliceCanvas* canvas_;
  /// Text is drawn by Qt on this, which is sharper than VTK's and follows the application's font.
  QWidget* overlay_;

  Index position_ = 0;
  Slice values_;
  QPointF center_;
  double zoom_ = 1;
  std::optional<QPointF> pointer_;
  int wheelRemainder_ = 0;
};

}  // namespace warplens::widgets
