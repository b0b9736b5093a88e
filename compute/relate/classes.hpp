#pragma once

#include <string>
#include <vector>

#include "compute/relate/frame.hpp"

namespace warplens::relating {

/// A column cut down to a byte a row. A class of numbers is the stretch between two neighbouring cuts, which
/// are quantiles and the edges of the picture's bins. A class of text is a common value, or all the others.
struct Classes {
  static constexpr int most = 256;
  static constexpr std::uint8_t missing = most - 1;

  Array ofRow;
  /// These two have an entry for each class but the missing one.
  std::vector<Index> totals;
  std::vector<int> binOf;
  int bins = 0;

  std::vector<std::string> categories;

  /// These two are for numbers, and the sums are of all rows.
  Frame frame;
  PowerSums sums;
};

}  // namespace warplens::relating
