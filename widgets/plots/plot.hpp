#pragma once

#include <qcustomplot.h>

#include <functional>
#include <map>
#include <set>

#include "base/interval.hpp"
#include "widgets/plots/axis.hpp"

namespace warplens::widgets {

/// What all plots share: the theme, the axes, and the habits of mouse and keyboard.
///
/// It paints straight onto the window. QCustomPlot's `replot` would first fill buffers, and its own panning
/// and zooming call that, so neither is used.
class Plot : public QCustomPlot {
  Q_OBJECT

 public:
  static Interval rangeOf(const QCPAxis* axis) { return {axis->range().lower, axis->range().upper}; }

  [[nodiscard]] QPointF toPixel(QPointF position) const;
  [[nodiscard]] QPointF toPosition(QPointF pixel) const;
  [[nodiscard]] bool pansVertically() const { return free_.testFlag(Qt::Vertical); }

  /// Has `paint` draw on one of QCustomPlot's layers at every repaint, clipped to the axes.
  void addPainter(const QString& layer, std::function<void(QPainter&)> paint);

 signals:
  /// The user has panned or zoomed.
  void navigated();
  void resetRequested();

 protected:
  /// `free` are the directions in which the user may pan and zoom.
  Plot(Qt::Orientations free, QWidget* parent);

  /// Titles and ticks `target` for a column.
  void describeAxis(QCPAxis* target, const Axis& axis);

  /// If QCustomPlot cannot hold that range, the plot says so instead of drawing on another.
  void showRange(QCPAxis* target, Interval range);

  /// What to tell of the place under the pointer.
  [[nodiscard]] virtual QString describe(QPointF pixel) const = 0;

  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void applyTheme();
  void fitLabels();
  void paintRefusal(QPainter& painter) const;

  /// Lets `change` pan or zoom, but not so far in that the ticks run out of digits.
  void navigate(const std::function<void()>& change);

  void zoomAbout(QPointF pixel, double factor);
  void pan(QPointF pixels);
  [[nodiscard]] QList<QCPAxis*> freeAxes() const;

  Qt::Orientations free_;
  /// Where the mouse was, while it pans.
  std::optional<QPointF> held_;
  std::map<QCPAxis*, QString> titles_;
  std::set<const QCPAxis*> undrawable_;
};

}  // namespace warplens::widgets
