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

  /// It counts the rows that lie beyond one edge of the plot.
  struct EdgeNote {
    Qt::Edge edge = Qt::RightEdge;
    QString text;
    std::string key;
  };
  void setEdgeNotes(std::vector<EdgeNote> notes);
  [[nodiscard]] const std::vector<EdgeNote>& edgeNotes() const { return edgeNotes_; }
  [[nodiscard]] QRect areaOf(const EdgeNote& note) const;
  /// It is empty where there is no note.
  [[nodiscard]] std::string keyOfEdgeNoteAt(QPointF pixel) const;

  [[nodiscard]] QString axisTitle(QCPAxis* target) const {
    return titles_.contains(target) ? titles_.at(target) : target->label();
  }
  /// An empty title gives the axis its own again.
  void overrideTitle(QCPAxis* target, const QString& title);

 signals:
  /// The user has panned or zoomed.
  void navigated();
  void resetRequested();

 protected:
  /// `free` are the directions in which the user may pan and zoom.
  Plot(Qt::Orientations free, QWidget* parent);

  /// Titles and ticks `target` for a column.
  void describeAxis(QCPAxis* target, const Axis& axis);
  void setAxisTitle(QCPAxis* target, const QString& title);
  void setFree(Qt::Orientations free) { free_ = free; }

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
  void paintEdgeNotes(QPainter& painter) const;

  /// Lets `change` pan or zoom, but not so far in that the ticks run out of digits.
  void navigate(const std::function<void()>& change);

  void zoomAbout(QPointF pixel, double factor);
  void pan(QPointF pixels);
  [[nodiscard]] QList<QCPAxis*> freeAxes() const;

  Qt::Orientations free_;
  /// Where the mouse was, while it pans.
  std::optional<QPointF> held_;
  std::map<QCPAxis*, QString> titles_;
  std::map<QCPAxis*, QString> overridingTitles_;
  std::vector<EdgeNote> edgeNotes_;
  std::set<const QCPAxis*> undrawable_;
};

}  // namespace warplens::widgets
