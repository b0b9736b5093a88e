#include "widgets/plots/chart_painter.hpp"

#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/chrome/theme.hpp"
#include "widgets/plots/density_image.hpp"

namespace warplens::widgets {
namespace {

using Cells = std::vector<model::ChartCell>;

/// The bars of one place take this share of the room between two.
constexpr double placeWidth = 0.8;

/// Gives the stretch across that one series has at a place, when they stand side by side.
Interval slotOf(std::size_t place, std::size_t series, std::size_t count) {
  const double width = placeWidth / static_cast<double>(count);
  const double start = static_cast<double>(place) - placeWidth / 2 + width * static_cast<double>(series);
  return {start, start + width};
}

class ChartPainter {
 public:
  ChartPainter(QPainter& painter, const Plot& plot, const ChartPicture& picture)
      : painter_(&painter),
        plot_(&plot),
        picture_(&picture),
        isSideways_(picture.isSideways()),
        isStacked_(picture.isStacked()),
        lowest_(picture.chart.isLogarithmic ? picture.valueRange().low : -infinity) {}

  /// `isBackdrop` for all rows under a selection.
  void paint(const Cells& cells, bool isBackdrop) {
    isBackdrop_ = isBackdrop;
    switch (picture_->chart.form) {
      case model::ChartForm::bars: paintBars(cells); break;
      case model::ChartForm::boxes: paintBoxes(cells); break;
      case model::ChartForm::line: paintLines(cells); break;
      default: paintMatrix(cells);
    }
  }

 private:
  [[nodiscard]] QPointF pixelOf(double across, double value) const {
    value = std::max(value, lowest_);
    const QPointF pixel = plot_->toPixel(isSideways_ ? QPointF(value, across) : QPointF(across, value));
    // Qt cannot draw to a point that is very far outside.
    return {std::clamp(pixel.x(), -1e5, 1e5), std::clamp(pixel.y(), -1e5, 1e5)};
  }

  [[nodiscard]] QRectF rectangle(Interval across, Interval values) const {
    return QRectF(pixelOf(across.low, values.low), pixelOf(across.high, values.high)).normalized();
  }

  [[nodiscard]] QColor colorOf(std::size_t cell) const {
    return isBackdrop_ ? theme().unselected
                       : picture_->colorOf(cell / picture_->placeCount(), cell % picture_->placeCount());
  }

  /// What is selected is narrower than the whole, which it might otherwise hide.
  [[nodiscard]] Interval stretchOf(std::size_t cell) const {
    const std::size_t place = cell % picture_->placeCount();
    if (isStacked_) return slotOf(place, 0, 1);
    const Interval slot = slotOf(place, cell / picture_->placeCount(), picture_->chart.seriesCount());
    const double gap = isBackdrop_ || picture_->selected.empty() ? 0.03 * slot.width() : 0.2 * slot.width();
    return {slot.low + gap, slot.high - gap};
  }

  void paintBars(const Cells& cells) const {
    std::vector<double> tops(picture_->placeCount());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell].rows == 0 || std::isnan(cells[cell].value)) continue;
      const double base =
          isStacked_ ? std::exchange(tops[cell % tops.size()], tops[cell % tops.size()] + cells[cell].value)
                     : 0;
      const QRectF bar = rectangle(stretchOf(cell), {base, base + cells[cell].value});
      painter_->fillRect(bar, colorOf(cell));
      if (!picture_->chart.split && picture_->selected.empty()) labelBar(bar, cells[cell].value);
    }
  }

  void labelBar(const QRectF& bar, double value) const {
    const QSizeF widest =
        painter_->fontMetrics().size(0, picture_->describeValue(picture_->valueRange().high * 0.9, 4));
    if (value < 0 || (isSideways_ ? widest.height() * 0.7 > bar.height() : widest.width() > bar.width()))
      return;
    const QString text = picture_->describeValue(value, 4);
    const double width = painter_->fontMetrics().horizontalAdvance(text);
    const double height = painter_->fontMetrics().capHeight();
    const bool goesInside = isSideways_ ? bar.right() + 4 + width > plot_->axisRect()->right()
                                        : bar.top() - 4 - height < plot_->axisRect()->top();
    painter_->setPen(goesInside ? QColor(Qt::white) : theme().text);
    const QPointF atEnd(bar.right() + (goesInside ? -4 - width : 4), bar.center().y() + height / 2);
    const double baseline = bar.top() + (goesInside ? 4 + height : -3);
    painter_->drawText(isSideways_ ? atEnd : QPointF(bar.center().x() - width / 2, baseline), text);
  }

  void paintBoxes(const Cells& cells) const {
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (std::isnan(cells[cell].value)) continue;
      const auto [low, q1, q3, high] = cells[cell].box;
      const Interval stretch = stretchOf(cell);
      const double middle = std::midpoint(stretch.low, stretch.high);
      QColor color = colorOf(cell);
      painter_->setPen(QPen(color, 1.5));
      for (const auto& [end, quartile] : {std::pair{low, q1}, {high, q3}}) {
        painter_->drawLine(pixelOf(middle, end), pixelOf(middle, quartile));
        painter_->drawLine(pixelOf(middle - stretch.width() / 5, end),
                           pixelOf(middle + stretch.width() / 5, end));
      }
      color.setAlphaF(0.35F);
      painter_->setBrush(color);
      painter_->drawRect(rectangle(stretch, {q1, q3}));
      painter_->setPen(QPen(colorOf(cell), 2.5, Qt::SolidLine, Qt::FlatCap));
      painter_->drawLine(pixelOf(stretch.low, cells[cell].value), pixelOf(stretch.high, cells[cell].value));
    }
  }

  /// Over periods with no rows, a count or a sum is 0.
  [[nodiscard]] QPolygonF lineThrough(std::span<const model::ChartCell> cells) const {
    double period = infinity;
    for (std::size_t place = 1; place < cells.size(); ++place)
      period = std::min(period, picture_->positionOf(place) - picture_->positionOf(place - 1));
    const bool fillsGaps = picture_->chart.isAdditive && picture_->chart.across.isRegular;
    QPolygonF line;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      const double position = picture_->positionOf(place);
      if (const double before = picture_->positionOf(place > 0 ? place - 1 : 0);
          fillsGaps && position - before > 1.6 * period)
        line << pixelOf(before + period, 0) << pixelOf(position - period, 0);
      if (std::isfinite(cells[place].value)) line << pixelOf(position, cells[place].value);
    }
    return line;
  }

  void paintLines(const Cells& cells) const {
    constexpr qsizetype fewPoints = 60;
    painter_->setRenderHint(QPainter::Antialiasing);
    for (std::size_t first = 0; first < cells.size(); first += picture_->placeCount()) {
      const QPolygonF line = lineThrough(std::span(cells).subspan(first, picture_->placeCount()));
      painter_->setPen(QPen(colorOf(first), 1.6, Qt::SolidLine, Qt::RoundCap));
      // Qt strokes one long jagged path far more slowly than its pieces.
      for (qsizetype i = 1; i < line.size(); ++i) painter_->drawLine(line[i - 1], line[i]);
      painter_->setBrush(colorOf(first));
      for (const QPointF point : line.size() <= fewPoints ? line : QPolygonF())
        painter_->drawEllipse(point, 2, 2);
    }
  }

  void paintMatrix(const Cells& cells) const {
    const bool isOfCorrelations = picture_->chart.form == model::ChartForm::correlations;
    const Coloring coloring{.shades = picture_->colorRange()};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const double value = cells[cell].value;
      if (std::isnan(value) || (cells[cell].rows == 0 && !isOfCorrelations)) continue;
      const auto around = [](std::size_t place) {
        return Interval{static_cast<double>(place) - 0.5, static_cast<double>(place) + 0.5};
      };
      const QRectF area =
          rectangle(around(cell % picture_->placeCount()), around(cell / picture_->placeCount()));
      QColor color = isOfCorrelations ? correlationColor(value) : coloring.ofShade(value);
      if (isBackdrop_) color = theme().grid;
      const QRect pixels(area.topLeft().toPoint(), area.bottomRight().toPoint() - QPoint(1, 1));
      painter_->fillRect(pixels, color);
      const QString text =
          isOfCorrelations ? toQt(formatDecimals(value, 2)) : picture_->describeValue(value, 3);
      const QSizeF needed = painter_->fontMetrics().size(0, text.size() < 5 ? "0.000" : text);
      if (isBackdrop_ || needed.width() + 4 > area.width() || needed.height() > area.height()) continue;
      painter_->setPen(qGray(color.rgb()) > 135 ? Qt::black : Qt::white);
      painter_->drawText(area, Qt::AlignCenter, text);
    }
  }

  QPainter* painter_;
  const Plot* plot_;
  const ChartPicture* picture_;
  bool isSideways_;
  bool isStacked_;
  /// A logarithmic axis has no zero, so bars rise from this.
  double lowest_;
  bool isBackdrop_ = false;
};

}  // namespace

void paintChart(QPainter& painter, const Plot& plot, const ChartPicture& picture) {
  painter.setFont(plot.xAxis->tickLabelFont());
  ChartPainter chart(painter, plot, picture);
  if (!picture.selected.empty()) chart.paint(picture.chart.cells, true);
  chart.paint(picture.shownCells(), false);
}

std::optional<std::size_t> seriesAt(const ChartPicture& picture, std::size_t place, QPointF position) {
  const std::size_t count = picture.chart.seriesCount();
  const bool stacks = picture.isStacked();
  double top = 0;
  for (std::size_t series = 0; series < count; ++series) {
    top += picture.chart.cells[series * picture.placeCount() + place].value;
    if (stacks ? position.y() <= top : position.x() <= slotOf(place, series, count).high) return series;
  }
  return std::nullopt;
}

}  // namespace warplens::widgets
