#include "app/gui/plots/scatter_picture.hpp"

#include <numbers>

#include "app/gui/plots/edge_notes.hpp"
#include "app/gui/plots/group_legend.hpp"
#include "app/gui/support/words.hpp"
#include "base/format.hpp"
#include "widgets/chrome/colors.hpp"

namespace warplens::gui {

using widgets::toQt;

namespace {

QString describe(const model::Trend& trend, const model::ScatterAnswer& answer) {
  if (std::isnan(trend.slope)) return QObject::tr("No line fits");
  const QString r = QObject::tr("r = %1, of %2")
                        .arg(std::isnan(trend.r) ? "–" : toQt(formatDecimals(trend.r, 3)),
                             toQt(formatCount(trend.rows, "row")));
  const QString x = answer.viewport.logX ? "log₁₀ x" : "x";
  const QString y = answer.viewport.logY ? "log₁₀ y" : "y";
  if (holdsTimes(answer.x.kind)) {
    const double daily = trend.slope * secondsPerDay / secondsPerUnit(answer.x.kind);
    return answer.viewport.logY
               ? QObject::tr("%1 % a day; %2")
                     .arg(toQt(formatNumber(100 * std::expm1(daily * std::numbers::ln10), 4)), r)
               : QObject::tr("%1 a day; %2").arg(toQt(formatNumber(daily, 4)), r);
  }
  return QString("%1 = %2 %3 %4 %5; %6")
      .arg(y, toQt(formatNumber(trend.slope, 4)), x, trend.intercept < 0 ? "−" : "+",
           toQt(formatNumber(std::abs(trend.intercept), 4)), r);
}

/// Rows in no group often lack the very values that are plotted. A density does not tell how many it has.
std::optional<Index> markersInNoGroup(const widgets::ScatterPicture& picture,
                                      const model::GroupList& groups) {
  if (!picture.density.image.isNull()) return std::nullopt;
  return std::ranges::count_if(picture.markers,
                               [&](const Marker& marker) { return marker.group >= std::ssize(groups.list); });
}

}  // namespace

widgets::ScatterPicture takePicture(model::ScatterAnswer& answer, const QImage& backdrop) {
  widgets::ScatterPicture picture{.x = widgets::Axis::of(answer.x, answer.viewport.logX),
                                  .y = widgets::Axis::of(answer.y, answer.viewport.logY),
                                  .coloring = {.shades = answer.shades},
                                  .markers = std::move(answer.markers),
                                  .backdrop = answer.backdropKey ? backdrop : QImage(),
                                  .trend = answer.trend};
  if (answer.groups) picture.coloring.groups = static_cast<int>(answer.groups->list.size());
  if (answer.density) picture.density = {std::move(*answer.density), picture.coloring};
  for (const auto& [x, y] : answer.centers) picture.centers.emplace_back(x, y);
  return picture;
}

std::vector<widgets::Legend::Entry> legendOf(const model::ScatterAnswer& answer,
                                             const widgets::ScatterPicture& picture) {
  std::vector<widgets::Legend::Entry> legend;
  if (answer.groups) legend = groupLegend(*answer.groups, true, markersInNoGroup(picture, *answer.groups));
  if (answer.color && answer.shades && !std::isnan(answer.shades->low)) {
    const model::ColumnInfo& column = *answer.color;
    const auto text = [&](double value) {
      return toQt(
          formatValue(column.kind, roundToPrecision(value, answer.shades->width() / 500), column.timeZone));
    };
    legend.push_back({text(answer.shades->high), widgets::Coloring::ramp(),
                      shortened(column.name, 24) + "  " + text(answer.shades->low)});
  }
  if (!picture.density.image.isNull()) {
    legend.push_back(answer.shades ? widgets::Legend::Entry{.text = QObject::tr("The mean in each cell")}
                                   : picture.density.legend());
  }
  if (answer.trend) legend.push_back({describe(*answer.trend, answer), {widgets::foregroundColor}});
  if (answer.unseenRows == 0) return legend;

  QString why = QObject::tr("%1 out of view or missing");
  if (answer.viewport.logX || answer.viewport.logY)
    why = QObject::tr("%1 out of view, missing or not above zero");
  if (answer.isAllInView) why = QObject::tr("%1 with a missing value");
  legend.push_back({.text = why.arg(toQt(formatCount(answer.unseenRows, "row")))});
  return legend;
}

std::vector<widgets::Plot::EdgeNote> edgeNotesOf(const model::ScatterAnswer& answer) {
  const auto [left, right, bottom, top] = answer.beyond;
  std::vector<widgets::Plot::EdgeNote> notes =
      edgeNotesOf(answer.x, answer.viewport.x, Qt::Horizontal, {left, right});
  std::ranges::move(edgeNotesOf(answer.y, answer.viewport.y, Qt::Vertical, {bottom, top}),
                    std::back_inserter(notes));
  return notes;
}

QString describe(const model::NearestRow& row, bool hasSelection) {
  QStringList lines{QObject::tr("Row %1").arg(toQt(formatCount(row.row + 1)))};
  for (const auto& [name, value] : row.cells) lines << shortened(name, 32) + ": " + shortened(value, 48);
  if (row.rowsInCell) {
    lines << QObject::tr("%1 in its cell")
                 .arg(toQt(formatCount(*row.rowsInCell, hasSelection ? "selected row" : "row")));
  }
  return lines.join('\n');
}

}  // namespace warplens::gui
