// What sets some rows apart from others.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"

namespace warplens {

namespace relating {
struct Classes;
}

/// It has all that a comparison needs of a column whatever the rows, so that a moving brush does not repeat
/// it.
struct ComparableColumn {
  Column column;
  /// This holds a byte for each row on the executor's device.
  std::shared_ptr<const relating::Classes> classes;
};

ComparableColumn prepareForComparing(const Executor& executor, const Column& column);

struct Difference {
  /// It is from 0 to 1, and is 0 if either side has no value.
  double separation = 0;
  /// These four are NaN for text. The effect is Cohen's d, and p is of Welch's test.
  double meanA = notANumber;
  double meanB = notANumber;
  double effect = notANumber;
  double p = notANumber;
  /// These have each side's shares of its values in a few bins, for a small picture. For numbers the bins
  /// are even and span the bulk of the column, and the outer two also hold what lies beyond. For text they
  /// are the commonest values, and then the rest.
  std::vector<double> sharesA;
  std::vector<double> sharesB;
  /// For text, these are the names of the commonest values.
  std::vector<std::string> categories;
};

/// Gives a difference for each column, in their order. With no `b`, the other side is all other rows.
std::vector<Difference> compareRows(const Executor& executor, const std::vector<ComparableColumn>& columns,
                                    const Selection& a, const std::optional<Selection>& b);

}  // namespace warplens
