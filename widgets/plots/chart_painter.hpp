#pragma once

#include "widgets/plots/chart_picture.hpp"
#include "widgets/plots/plot.hpp"

namespace warplens::widgets {

/// Draws a chart on a plot whose axes have been set for it. With a selection, all rows lie under it in grey.
void paintChart(QPainter& painter, const Plot& plot, const ChartPicture& picture);

/// Gives the series whose bar or box is at that position, which is across and then along the values.
std::optional<std::size_t> seriesAt(const ChartPicture& picture, std::size_t place, QPointF position);

}  // namespace warplens::widgets
