#pragma once

#include <QSharedPointer>
#include <QString>

#include "compute/core/table.hpp"

class QCPAxis;
class QCPAxisTicker;

namespace warplens::widgets {

/// About what a plot's labels and margins take of its width or height, for use before it is laid out.
inline constexpr int pixelsAroundAxes = 90;

/// What an axis needs to know of a column.
struct Axis {
  std::string title;
  ColumnKind kind = ColumnKind::number;
  std::shared_ptr<const Dictionary> dictionary;
  bool logarithmic = false;
  std::string timeZone;

  static Axis of(const Column& column, bool logarithmic = false) {
    return {column.name, column.kind, column.dictionary, logarithmic, column.timeZone};
  }

  [[nodiscard]] bool isCategorical() const { return kind == ColumnKind::text || kind == ColumnKind::boolean; }

  /// The title names the zone of local times.
  [[nodiscard]] QString label() const;
  /// A position as a number, a date or a category; empty between categories.
  [[nodiscard]] QString describe(double position) const;

  bool operator==(const Axis&) const = default;
};

/// Ticks with thousands separators, dates as dates, and categories by name. Labels that would overlap along
/// `target` are left out.
QSharedPointer<QCPAxisTicker> tickerFor(const Axis& axis, const QCPAxis& target);

/// Whole numbers such as "250 k" and "1.5 M".
QSharedPointer<QCPAxisTicker> countTicker(bool logarithmic);

}  // namespace warplens::widgets
