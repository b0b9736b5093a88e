#include "compute/umap/curve.hpp"

#include <algorithm>
#include <cmath>

namespace warplens::umap {

Curve fitCurve(double minDistance) {
  constexpr int intervals = 299;
  constexpr double farthest = 3;
  double logA = 0;
  double b = 1;
  // Gauss and Newton's steps are halved, since the start may be far off.
  for (int step = 0; step < 100; ++step) {
    double aa = 0;
    double ab = 0;
    double bb = 0;
    double towardA = 0;
    double towardB = 0;
    for (int i = 1; i <= intervals; ++i) {
      const double distance = farthest * i / intervals;
      const double degree = 1 / (1 + std::exp(logA) * std::pow(distance, 2 * b));
      const double error = std::min(std::exp(minDistance - distance), 1.0) - degree;
      const double byA = degree * (degree - 1);
      const double byB = byA * 2 * std::log(distance);
      aa += byA * byA;
      ab += byA * byB;
      bb += byB * byB;
      towardA += byA * error;
      towardB += byB * error;
    }
    const double determinant = aa * bb - ab * ab;
    logA += (bb * towardA - ab * towardB) / determinant / 2;
    b += (aa * towardB - ab * towardA) / determinant / 2;
  }
  return {static_cast<float>(std::exp(logA)), static_cast<float>(b)};
}

}  // namespace warplens::umap
