#pragma once

#include "widgets/plots/brush.hpp"
#include "widgets/plots/chart_picture.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

/// It shows a measure of groups as bars, lines, boxes or a matrix.
class ChartPlot : public Plot {
  Q_OBJECT

 public:
  /// It has some of the places across, and some of the series. With none of those, it stands for all.
  struct Groups {
    std::vector<std::size_t> places;
    std::vector<std::size_t> series;
  };

  explicit ChartPlot(QWidget* parent = nullptr);

  /// The selected cells are dropped, and the axes are fitted.
  void setChart(model::ChartData chart);
  void setSelected(std::vector<model::ChartCell> cells);
  void setSideBySide(bool isSideBySide);
  void showAll();

  /// Gives the least size at which every category has room for its name.
  [[nodiscard]] QSize legibleSize() const;
  /// Gives the least height at which each of the first twenty rows of the chart has its name.
  [[nodiscard]] int heightForNames() const;

  [[nodiscard]] const ChartPicture& picture() const { return picture_; }
  [[nodiscard]] Groups groupsAt(QPointF pixel) const;
  [[nodiscard]] Groups groupsWithin(const Region& region) const;

 protected:
  [[nodiscard]] QString describe(QPointF pixel) const override;

 private:
  [[nodiscard]] QCPAxis* acrossAxis() const { return picture_.isSideways() ? yAxis : xAxis; }
  [[nodiscard]] QCPAxis* otherAxis() const { return picture_.isSideways() ? xAxis : yAxis; }
  /// Gives a position with the coordinate across first.
  [[nodiscard]] QPointF upright(QPointF position) const {
    return picture_.isSideways() ? position.transposed() : position;
  }
  [[nodiscard]] QString describeCell(std::size_t series, std::size_t place) const;

  ChartPicture picture_;
};

}  // namespace warplens::widgets
