#pragma once

#include <QWidget>
#include <optional>

namespace warplens::widgets {

/// The habits that the slices and the 3D view share: a press is a click until it moves, + and - zoom, and a
/// double click or Home shows everything.
class ScanView : public QWidget {
  Q_OBJECT

 protected:
  static constexpr double zoomStep = 1.25;

  explicit ScanView(QWidget* parent);

  /// Where the mouse is, while it is over the view.
  [[nodiscard]] std::optional<QPointF> pointer() const { return pointer_; }

  virtual void pressed(const QMouseEvent& /*event*/) {}
  virtual void clicked(QPointF pixel, Qt::KeyboardModifiers modifiers) = 0;
  virtual void dragged(QPointF from, const QMouseEvent& event) = 0;
  /// Called when the button is released, after a click as well as after a drag.
  virtual void released() {}
  /// Called for a context menu. There is no pixel if the keyboard asked for it.
  virtual void menuAsked(std::optional<QPointF> pixel) = 0;
  /// Called when the mouse moves over the view or leaves it.
  virtual void hovered() {}
  virtual void zoomAt(QPointF pixel, double factor) = 0;
  virtual void resetView() = 0;

  /// Returns an arrow key's direction, with y downward, or a null point for any other key.
  static QPoint arrowOf(const QKeyEvent& event);

  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  std::optional<QPointF> pointer_;
  /// The position of a press is kept until the mouse has moved far enough for a drag.
  std::optional<QPointF> click_;
};

}  // namespace warplens::widgets
