#include "widgets/plots/chart_plot.hpp"

#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"
#include "widgets/plots/chart_painter.hpp"

namespace warplens::widgets {
namespace {

Axis axisOfPlaces(const model::ChartAxis& places) {
  Axis axis{places.column.name, ColumnKind::text, {.count = std::ssize(places.places)}};
  for (Index place = 0; place < axis.categories.count; ++place)
    axis.categories.names[place] = places.places[place].label;
  return axis;
}

int widestLabel(const model::ChartAxis& axis, const QFont& font) {
  const QFontMetrics metrics(font);
  int widest = 0;
  for (const model::ChartAxis::Place& place : axis.places)
    widest = std::max(widest, metrics.horizontalAdvance(toQt(place.label)));
  return std::min(widest, 20 * metrics.height());
}

std::size_t namesDown(const ChartPicture& picture) {
  if (picture.isMatrix()) return picture.chart.seriesCount();
  return picture.isSideways() ? picture.placeCount() : 0;
}

Interval rangeOfPlaces(std::size_t count) {
  return {-0.5, static_cast<double>(count) - 0.5};
}

/// Gives the whole numbers below `count` whose stretch of width 1 reaches into a range.
std::vector<std::size_t> placesTouching(double from, double to, std::size_t count) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < count; ++place) {
    if (const auto middle = static_cast<double>(place);
        middle + 0.5 > std::min(from, to) && middle - 0.5 <= std::max(from, to))
      places.push_back(place);
  }
  return places;
}

}  // namespace

ChartPlot::ChartPlot(QWidget* parent) : Plot(Qt::Horizontal, parent) {
  setAccessibleName(tr("Chart"));
  setMinimumHeight(130);
  addPainter("main", [this](QPainter& painter) { paintChart(painter, *this, picture_); });
  connect(this, &Plot::resetRequested, this, &ChartPlot::showAll);
}

void ChartPlot::setChart(model::ChartData chart) {
  picture_ = {.chart = std::move(chart), .isSideBySide = picture_.isSideBySide};
  const model::ChartData& shown = picture_.chart;
  const bool isLine = shown.form == model::ChartForm::line;
  const bool goesDown = picture_.isSideways() || picture_.isMatrix();
  setFree(goesDown ? Qt::Horizontal | Qt::Vertical : Qt::Horizontal);
  yAxis->setRangeReversed(goesDown);
  constexpr int pixelsSideBySide = 300;
  const bool hasNames =
      shown.form == model::ChartForm::correlations || shown.across.column.kind == ColumnKind::text;
  const bool slants =
      picture_.isMatrix() && hasNames &&
      widestLabel(shown.across, xAxis->tickLabelFont()) * std::ssize(shown.across.places) > pixelsSideBySide;
  xAxis->setTickLabelRotation(slants ? -40 : 0);
  describeAxis(acrossAxis(), isLine ? Axis::of(shown.across.column) : axisOfPlaces(shown.across));
  describeAxis(otherAxis(), picture_.isMatrix() && shown.split
                                ? axisOfPlaces(*shown.split)
                                : Axis::of(shown.measure, shown.isLogarithmic));
  acrossAxis()->grid()->setVisible(isLine);
  otherAxis()->grid()->setVisible(!picture_.isMatrix());
  showAll();
}

void ChartPlot::setSelected(std::vector<model::ChartCell> cells) {
  picture_.selected = std::move(cells);
  if (!picture_.isMatrix()) showRange(otherAxis(), picture_.valueRange());
  update();
}

void ChartPlot::setSideBySide(bool isSideBySide) {
  picture_.isSideBySide = isSideBySide;
  showAll();
  update();
}

void ChartPlot::showAll() {
  if (picture_.placeCount() == 0) return;
  const Interval ends{picture_.positionOf(0), picture_.positionOf(picture_.placeCount() - 1)};
  const double margin =
      picture_.chart.form == model::ChartForm::line && ends.width() > 0 ? ends.width() / 50 : 0.5;
  showRange(acrossAxis(), {ends.low - margin, ends.high + margin});
  showRange(otherAxis(),
            picture_.isMatrix() ? rangeOfPlaces(picture_.chart.seriesCount()) : picture_.valueRange());
}

QSize ChartPlot::legibleSize() const {
  constexpr std::size_t most = 60;
  const std::size_t across = picture_.isMatrix() ? picture_.placeCount() : 0;
  const std::size_t down = namesDown(picture_);
  const auto lengthOf = [](std::size_t places, int each) {
    return places <= most ? static_cast<int>(places) * each + pixelsAroundAxes : 0;
  };
  const int line = QFontMetrics(yAxis->tickLabelFont()).height();
  const model::ChartData& chart = picture_.chart;
  const int names = down > 0 ? widestLabel(chart.split && picture_.isMatrix() ? *chart.split : chart.across,
                                           yAxis->tickLabelFont())
                             : 0;
  const int slanted = xAxis->tickLabelRotation() != 0 ? widestLabel(chart.across, xAxis->tickLabelFont()) : 0;
  // Names get up to a third of the plot.
  return {
      std::max(lengthOf(across, 3 * line) + names, 3 * names + line),
      std::max(lengthOf(down, picture_.isMatrix() ? 2 * line : line * 5 / 4) + slanted, 3 * slanted + line)};
}

int ChartPlot::heightForNames() const {
  constexpr std::size_t most = 20;
  const std::size_t down = namesDown(picture_);
  const double each = leastLinesPerName * QFontMetrics(yAxis->tickLabelFont()).height();
  return std::max(minimumHeight(),
                  static_cast<int>(each * static_cast<double>(std::min(down, most))) + pixelsAroundAxes + 2);
}

ChartPlot::Groups ChartPlot::groupsAt(QPointF pixel) const {
  const QPointF position = upright(toPosition(pixel));
  if (picture_.chart.form == model::ChartForm::line && picture_.placeCount() > 0) {
    const auto distance = [&](std::size_t place) {
      return std::abs(picture_.positionOf(place) - position.x());
    };
    return {{std::ranges::min(std::views::iota(std::size_t{0}, picture_.placeCount()), {}, distance)}};
  }
  Groups groups{placesTouching(position.x(), position.x(), picture_.placeCount())};
  if (groups.places.empty() || !picture_.chart.split) return groups;
  if (picture_.isMatrix()) {
    groups.series = placesTouching(position.y(), position.y(), picture_.chart.seriesCount());
    return groups.series.empty() ? Groups{} : groups;
  }
  if (const std::optional<std::size_t> series = seriesAt(picture_, groups.places.front(), position))
    groups.series = {*series};
  return groups;
}

ChartPlot::Groups ChartPlot::groupsWithin(const Region& region) const {
  const QRectF box = region.corners.boundingRect();
  const QPointF low = upright(box.topLeft());
  const QPointF high = upright(box.bottomRight());
  if (picture_.chart.form != model::ChartForm::line) {
    Groups groups{placesTouching(low.x(), high.x(), picture_.placeCount())};
    if (picture_.isMatrix()) groups.series = placesTouching(low.y(), high.y(), picture_.chart.seriesCount());
    return picture_.isMatrix() && groups.series.empty() ? Groups{} : groups;
  }
  Groups groups;
  for (std::size_t place = 0; place < picture_.placeCount(); ++place) {
    if (low.x() <= picture_.positionOf(place) && picture_.positionOf(place) <= high.x())
      groups.places.push_back(place);
  }
  return groups;
}

QString ChartPlot::describeCell(std::size_t series, std::size_t place) const {
  const model::ChartData& chart = picture_.chart;
  const auto spell = [&](const model::ChartCell& cell) {
    QString text = std::isnan(cell.value) ? tr("none") : picture_.describeValue(cell.value);
    if (chart.form == model::ChartForm::boxes && cell.rows > 0) {
      text = tr("median %1, quartiles %2 to %3")
                 .arg(text, picture_.describeValue(cell.box[1]), picture_.describeValue(cell.box[2]));
    }
    const bool tellsRows =
        chart.form != model::ChartForm::correlations && cell.value != static_cast<double>(cell.rows);
    return tellsRows ? QString("%1 (%2)").arg(text, toQt(formatCount(cell.rows, "row"))) : text;
  };
  const std::size_t cell = series * picture_.placeCount() + place;
  const QString name =
      toQt(chart.split ? chart.split->places[series].label + ", " + chart.measure.name : chart.measure.name);
  return name + ": " + spell(chart.cells[cell]) +
         (picture_.selected.empty() ? QString() : tr("; selected: %1").arg(spell(picture_.selected[cell])));
}

QString ChartPlot::describe(QPointF pixel) const {
  const Groups groups = groupsAt(pixel);
  if (groups.places.empty()) return {};
  QStringList lines{toQt(picture_.chart.across.places[groups.places.front()].label)};
  for (std::size_t series = 0; series < picture_.chart.seriesCount(); ++series) {
    if (groups.series.empty() || groups.series.front() == series)
      lines << describeCell(series, groups.places.front());
  }
  return lines.join('\n');
}

}  // namespace warplens::widgets
