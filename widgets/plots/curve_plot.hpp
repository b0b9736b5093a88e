#pragma once

#include <optional>

#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

/// A value for each of some numbers, such as iterations. One of them can be marked, and picked.
class CurvePlot : public Plot {
  Q_OBJECT

 public:
  /// The numbers are whole, and count from `first`. With none, they may be any.
  CurvePlot(const QString& xTitle, const QString& yTitle, std::optional<int> first = 1,
            QWidget* parent = nullptr);

  void setXTitle(const QString& title);
  /// Of the values; it may have two lines.
  void setTitle(const QString& title);

  /// `points` ascend in x; those whose y is NaN are left out. The axis reaches to at least `last`.
  void setPoints(QPolygonF points, int last = 0);
  [[nodiscard]] const QPolygonF& points() const { return points_; }

  /// With a mark, a click or an arrow key picks another.
  void setMark(double x);

 signals:
  /// The first is for whole numbers, and the second for any.
  void picked(int x);
  void pickedValue(double x);

 protected:
  [[nodiscard]] QString describe(QPointF pixel) const override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QPointF nearestPoint(QPointF pixel) const;
  void paintCurve(QPainter& painter) const;

  std::optional<int> first_;
  QString xTitle_;
  QString yTitle_;
  QPolygonF points_;
  std::optional<double> mark_;
};

}  // namespace warplens::widgets
