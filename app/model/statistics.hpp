// The figures of a summary, for the command and for the view.
#pragma once

#include <array>
#include <string>

#include "base/kinds.hpp"

namespace warplens::model {

/// Of a column's finite values. Text has only a count.
struct Statistics {
  struct Name {
    const char* id;
    const char* label;
  };
  static constexpr std::array<Name, 7> names{{{"mean", "Mean"},
                                              {"deviation", "Deviation"},
                                              {"min", "Minimum"},
                                              {"q1", "Lower quartile"},
                                              {"median", "Median"},
                                              {"q3", "Upper quartile"},
                                              {"max", "Maximum"}}};
  static constexpr std::size_t deviation = 1;

  ColumnKind kind = ColumnKind::number;
  Index count = 0;
  std::string timeZone;
  /// In the order of `names`; NaN where there is no such figure.
  std::array<double, names.size()> values{};

  /// As a date where it is one; empty for NaN.
  [[nodiscard]] std::string readable(std::size_t figure) const;
};

}  // namespace warplens::model
