#include "app/gui/plots/scatter_picture.hpp"

#include "app/gui/plots/group_legend.hpp"
#include "app/gui/support/words.hpp"
#include "base/format.hpp"

namespace warplens::gui {

using widgets::toQt;

widgets::ScatterPicture takePicture(model::ScatterAnswer& answer, const QImage& backdrop) {
  widgets::ScatterPicture picture{.x = widgets::Axis::of(answer.x, answer.viewport.logX),
                                  .y = widgets::Axis::of(answer.y, answer.viewport.logY),
                                  .coloring = {.shades = answer.shades},
                                  .markers = std::move(answer.markers),
                                  .backdrop = answer.backdropKey ? backdrop : QImage()};
  if (answer.groups) picture.coloring.groups = static_cast<int>(answer.groups->list.size());
  if (answer.density) picture.density = {std::move(*answer.density), picture.coloring};
  for (const auto& [x, y] : answer.centers) picture.centers.emplace_back(x, y);
  return picture;
}

std::vector<widgets::Legend::Entry> legendOf(const model::ScatterAnswer& answer,
                                             const widgets::ScatterPicture& picture) {
  std::vector<widgets::Legend::Entry> legend;
  if (answer.groups) legend = groupLegend(*answer.groups, true);
  if (answer.color && answer.shades && !std::isnan(answer.shades->low)) {
    const model::ColumnInfo& column = *answer.color;
    const auto text = [&](double value) { return toQt(formatValue(column.kind, value, column.timeZone)); };
    legend.push_back({text(answer.shades->high), widgets::Coloring::ramp(),
                      shortened(column.name, 24) + "  " + text(answer.shades->low)});
  }
  if (!picture.density.image.isNull()) {
    legend.push_back(answer.shades ? widgets::Legend::Entry{.text = QObject::tr("The mean in each cell")}
                                   : picture.density.legend());
  }
  if (answer.unseenRows == 0) return legend;

  QString why = QObject::tr("%1 out of view or missing");
  if (answer.viewport.logX || answer.viewport.logY)
    why = QObject::tr("%1 out of view, missing or not above zero");
  if (answer.isAllInView) why = QObject::tr("%1 with a missing value");
  legend.push_back({.text = why.arg(toQt(formatCount(answer.unseenRows, "row")))});
  return legend;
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
