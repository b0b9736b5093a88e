#pragma once

#include <QObject>
#include <QPolygonF>

#include "base/interval.hpp"

class QMouseEvent;
class QPainter;

namespace warplens::widgets {

class Plot;

/// Part of a plot, in the coordinates of its data.
struct Region {
  /// A box has two opposite corners, and a lasso more.
  QPolygonF corners;
  /// What one pixel spans at each corner, for rounding.
  QPolygonF pixelSizes;

  [[nodiscard]] bool isBox() const { return corners.size() == 2; }
};

/// Draws and moves a region on a plot, and tells a click from a drag. What it does not use, the plot gets.
class Brush : public QObject {
  Q_OBJECT

 public:
  enum class Tool : std::uint8_t { pan, box, lasso };

  /// The plot owns it. If that pans only sideways, every region is a box of full height.
  explicit Brush(Plot* plot);

  /// With Shift held, the pan tool draws a box.
  void setTool(Tool tool);
  void clear();

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  /// A new region follows.
  void started(Qt::KeyboardModifiers modifiers);
  void regionChanged(const warplens::widgets::Region& region);
  void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers);
  /// The click just told of was the start of a double click.
  void clickRetracted();

 private:
  enum class Gesture : std::uint8_t { none, pan, box, lasso, move };

  bool press(const QMouseEvent& event);
  bool drag(const QMouseEvent& event);
  bool release(const QMouseEvent& event);
  [[nodiscard]] Gesture gestureAt(QPointF pixel, Qt::KeyboardModifiers modifiers) const;
  [[nodiscard]] QPolygonF cornerPixels() const;
  [[nodiscard]] QPolygonF outline() const;
  void setCornerPixels(const QPolygonF& pixels);
  void paint(QPainter& painter) const;

  Plot* plot_;
  Tool tool_ = Tool::pan;
  Region region_;

  Gesture gesture_ = Gesture::none;
  bool dragging_ = false;
  QPointF pressedAt_;
  /// The lasso so far, or the region as it was when a move began.
  QPolygonF pixels_;
};

}  // namespace warplens::widgets
