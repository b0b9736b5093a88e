#pragma once

#include <QColor>
#include <QString>

#include "app/model/chart_data.hpp"
#include "base/interval.hpp"

namespace warplens::widgets {

/// It has all that one drawing of a chart shows, and the choices that follow from that.
struct ChartPicture {
  model::ChartData chart;
  /// It has the cells of the selected rows, and is empty without a selection.
  std::vector<model::ChartCell> selected;
  /// The user wants the parts of split bars side by side, even if they could be stacked.
  bool isSideBySide = false;

  [[nodiscard]] std::size_t placeCount() const { return chart.across.places.size(); }
  [[nodiscard]] bool isMatrix() const {
    return chart.form == model::ChartForm::heatMap || chart.form == model::ChartForm::correlations;
  }
  /// Bars and boxes lie down if their names are too long to stand side by side.
  [[nodiscard]] bool isSideways() const;
  [[nodiscard]] bool canStack() const;
  [[nodiscard]] bool isStacked() const { return canStack() && !(isSideBySide && chart.split); }
  /// These are the cells that are in colour.
  [[nodiscard]] const std::vector<model::ChartCell>& shownCells() const {
    return selected.empty() ? chart.cells : selected;
  }
  /// Gives where a place is along its axis.
  [[nodiscard]] double positionOf(std::size_t place) const;
  /// Gives the range of the values that are drawn.
  [[nodiscard]] Interval valueRange() const;
  /// Gives the values at the two ends of a heat map's colours.
  [[nodiscard]] Interval colorRange() const;
  [[nodiscard]] QColor colorOf(std::size_t series, std::size_t place) const;
  [[nodiscard]] QString describeValue(double value, int digits = 6) const;
};

/// It goes from blue at -1 to orange at 1.
QColor correlationColor(double r);

}  // namespace warplens::widgets
