#include "app/gui/plots/edge_notes.hpp"

#include "app/model/conditions.hpp"
#include "base/format.hpp"
#include "widgets/chrome/labels.hpp"

namespace warplens::gui {

std::vector<widgets::Plot::EdgeNote> edgeNotesOf(const model::ColumnInfo& column, Interval range,
                                                 Qt::Orientation along, std::array<Index, 2> counts) {
  const std::array edges = along == Qt::Horizontal ? std::array{Qt::LeftEdge, Qt::RightEdge}
                                                   : std::array{Qt::BottomEdge, Qt::TopEdge};
  const std::array words = holdsTimes(column.kind)
                               ? std::array{QObject::tr("%1 before %2"), QObject::tr("%1 after %2")}
                               : std::array{QObject::tr("%1 below %2"), QObject::tr("%1 above %2")};
  if (column.holdsPlainIntegers && column.kind != ColumnKind::timestamp)
    range = {std::ceil(range.low), std::floor(range.high)};
  std::vector<widgets::Plot::EdgeNote> notes;
  for (const int side : {0, 1}) {
    const double edge = side == 0 ? range.low : range.high;
    if (counts.at(side) == 0) continue;
    notes.push_back({edges.at(side),
                     words.at(side).arg(widgets::toQt(formatCount(counts.at(side))),
                                        widgets::Axis::of(column).describe(edge)),
                     model::beyondCondition(column, edge, side == 1)});
  }
  return notes;
}

}  // namespace warplens::gui
