#pragma once

#include "widgets/volume/crop_handles.hpp"
#include "widgets/volume/slice_tool.hpp"

namespace warplens::widgets {

/// A cylinder, a ball or a box. Dragging its edge resizes it, and dragging its inside moves it.
class SolidTool : public SliceTool {
  Q_OBJECT

 public:
  /// During a drag the tool's own solid is the newer, and stays.
  void setSolid(const Solid& solid);

  [[nodiscard]] Qt::CursorShape cursorAt(const SliceFrame& frame, QPointF pixel) const override;
  void press(const SliceFrame& frame, QPointF pixel) override;
  void drag(const SliceFrame& frame, QPointF pixel) override;
  void release(const SliceFrame& frame) override;
  void paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> pointer,
             bool isFigure) const override;

 signals:
  void moved(const warplens::Solid& solid);

 private:
  struct Hold {
    Solid start;
    Vector3 place{};
    bool resizes = false;
    CropHandles::Grip sides{};
  };

  [[nodiscard]] std::optional<Hold> holdAt(const SliceFrame& frame, QPointF pixel) const;
  /// Gives the distance from a ball's centre or a cylinder's axis, in the unit of the radius.
  [[nodiscard]] double distanceTo(const SliceFrame& frame, const Vector3& place) const;
  void paintRound(QPainter& painter, const SliceFrame& frame) const;

  Solid solid_;
  std::optional<Hold> hold_;
};

}  // namespace warplens::widgets
