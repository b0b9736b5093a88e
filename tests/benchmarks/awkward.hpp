#pragma once

#include <format>

#include "compute/expression/evaluate.hpp"

namespace warplens::bench {

/// The columns x and y as float64. A few rows in a hundred have a gap, and a few in a
/// million lie far out.
inline Table awkward(const Executor& executor, const Table& points) {
  const auto spoil = [&](const std::string& name, const std::string& other) {
    Column column = derive(
        executor, points,
        {std::format("if({1} % 0.01 < 3e-8, 3e5, {0} / 1.1) + 0 * sqrt({1} % 0.1 - 0.003)", name, other)});
    column.name = name;
    return column;
  };
  return {{spoil("x", "y"), spoil("y", "x")}};
}

}  // namespace warplens::bench
