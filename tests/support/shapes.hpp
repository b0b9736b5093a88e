#pragma once

#include <cmath>
#include <format>
#include <string>

namespace warplens::test {

/// It is CSV. Rows 0 to 199 are a ring, 200 to 259 a disc within it, and 260 to 289 and 290 to 314 two discs
/// that lie close together outside. Then come a stray row, and one with a gap.
inline std::string shapesTable() {
  std::string text = "x,y,shape\n";
  for (int row = 0; row < 200; ++row) {
    text += std::format("{},{},ring\n", (10 + row % 3 * 0.1) * std::cos(row * 0.031416),
                        10 * std::sin(row * 0.031416));
  }
  const auto addDisc = [&](int rows, double x, const char* name) {
    for (int row = 0; row < rows; ++row) {
      const double radius = 0.1 * std::sqrt(row);
      text += std::format("{},{},{}\n", x + radius * std::cos(row * 2.4), radius * std::sin(row * 2.4), name);
    }
  };
  addDisc(60, 0, "middle");
  addDisc(30, 30, "left");
  addDisc(25, 33, "right");
  return text + "90,70,stray\n1,,gap\n";
}

}  // namespace warplens::test
