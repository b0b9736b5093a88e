#pragma once

#include "widgets/volume/slice_tool.hpp"

namespace warplens::widgets {

/// A brush, or a loop that is drawn by hand.
class StrokeTool : public SliceTool {
  Q_OBJECT

 public:
  /// The next strokes get its tool, its effect and its radius. If they are flat, each stays in its slice.
  void setStyle(const Stroke& style, bool isFlat);
  /// These loops are shown on their slices, and as lines on the slices across.
  void setOutlines(std::vector<Stroke> outlines);

  [[nodiscard]] bool cutsThrough() const { return style_.tool == Stroke::Tool::loop && !isFlat_; }
  /// Takes a loop that has been drawn in 3D.
  void cutAlong(std::vector<Vector3> points, const Vector3& direction);

  [[nodiscard]] Qt::CursorShape cursorAt(const SliceFrame& frame, QPointF pixel) const override;
  void press(const SliceFrame& frame, QPointF pixel) override;
  void drag(const SliceFrame& frame, QPointF pixel) override;
  void release(const SliceFrame& frame) override;
  void paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> pointer,
             bool isFigure) const override;

 signals:
  void drawn(const warplens::Stroke& stroke);

 private:
  void paintOutlines(QPainter& painter, const SliceFrame& frame) const;

  Stroke style_;
  bool isFlat_ = false;
  std::vector<Stroke> outlines_;
  /// These are of the stroke that is being drawn.
  std::vector<Vector3> points_;
  int normal_ = noAxis;
};

}  // namespace warplens::widgets
