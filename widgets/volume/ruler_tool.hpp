#pragma once

#include "widgets/volume/slice_tool.hpp"

namespace warplens::widgets {

/// A line with its length. A drag from one of its ends moves that end, and any other draws it anew.
class RulerTool : public SliceTool {
  Q_OBJECT

 public:
  /// During a drag the tool's own ends are the newer, and stay.
  void setEnds(const Vector3& from, const Vector3& to);

  [[nodiscard]] Qt::CursorShape cursorAt(const SliceFrame& frame, QPointF pixel) const override;
  void press(const SliceFrame& frame, QPointF pixel) override;
  void drag(const SliceFrame& frame, QPointF pixel) override;
  void release(const SliceFrame& frame) override;
  void paint(QPainter& painter, const SliceFrame& frame, std::optional<QPointF> pointer,
             bool isFigure) const override;

 signals:
  void moved(const warplens::Vector3& from, const warplens::Vector3& to);

 private:
  [[nodiscard]] std::optional<int> endAt(const SliceFrame& frame, QPointF pixel) const;

  std::array<Vector3, 2> ends_{};
  std::optional<int> held_;
  /// A new line starts here once the mouse moves, so that a stray click loses nothing.
  std::optional<Vector3> newStart_;
};

}  // namespace warplens::widgets
