#pragma once

#include <QSharedPointer>
#include <QString>

#include "app/model/column_info.hpp"

class QCPAxis;
class QCPAxisTicker;

namespace warplens::widgets {

/// About what a plot's labels and margins take of its width or height, for use before it is laid out.
inline constexpr int pixelsAroundAxes = 90;
/// Names down an axis are thinned once they are closer than this.
inline constexpr double leastLinesPerName = 0.92;

/// What an axis needs to know of a column.
struct Axis {
  std::string title;
  ColumnKind kind = ColumnKind::number;
  model::Categories categories;
  bool logarithmic = false;
  std::string timeZone;
  bool isWhole = false;
  CalendarPart calendarPart = CalendarPart::none;

  static Axis of(const model::ColumnInfo& column, bool logarithmic = false) {
    return {column.title(),     column.kind,     column.categories,
            logarithmic,        column.timeZone, column.holdsPlainIntegers,
            column.calendarPart};
  }

  [[nodiscard]] bool isCategorical() const { return kind == ColumnKind::text || kind == ColumnKind::boolean; }

  /// The title names the zone of local times.
  [[nodiscard]] QString label() const;
  /// A position as a number, a date or a category; empty between categories.
  [[nodiscard]] QString describe(double position) const;

  /// Which of a great many categories are named depends on the range, and makes no other axis.
  bool operator==(const Axis& other) const {
    return std::tie(title, kind, logarithmic, timeZone, isWhole, calendarPart, categories.count) ==
           std::tie(other.title, other.kind, other.logarithmic, other.timeZone, other.isWhole,
                    other.calendarPart, other.categories.count);
  }
};

/// Ticks with thousands separators, dates as dates, and categories by name. Labels that would overlap along
/// `target` are left out.
QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, const QCPAxis& target);

/// Whole numbers such as "250 k" and "1.5 M".
QSharedPointer<QCPAxisTicker> countTicker(bool logarithmic);

}  // namespace warplens::widgets
