#pragma once

#include <vector>

#include "compute/backend/executor.hpp"
#include "compute/core/selection.hpp"
#include "compute/core/table.hpp"

namespace warplens {

enum class CorrelationMethod : std::uint8_t { pearson, spearman };

using Matrix = std::vector<std::vector<double>>;

/// Each r is over the rows that have both values, as in pandas. It is NaN if either does not vary there.
Matrix correlate(const Executor& executor, const std::vector<Array>& columns, CorrelationMethod method,
                 RowFilter rows = {});

/// Gives the columns in an order that puts related ones side by side, whatever the sign of their r.
std::vector<int> relatedOrder(const Matrix& correlations);

/// The numbers are NaN if there is no such line.
struct FittedLine {
  double slope = notANumber;
  double intercept = notANumber;
  double r = notANumber;
  Index rows = 0;
};

/// Fits by least squares, over the rows where both values are finite.
FittedLine fitLine(const Executor& executor, const Array& x, const Array& y, RowFilter rows = {});

}  // namespace warplens
