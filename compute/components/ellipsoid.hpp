// The ellipsoid that has an object's second moments.
#pragma once

#include <cmath>
#include <numbers>

#include "base/geometry.hpp"

namespace warplens::measuring {

using Matrix3 = std::array<Vector3, 3>;

WARPLENS_HD inline double dot(const Vector3& a, const Vector3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// The eigenvalues and eigenvectors of a covariance of voxel indices, in the world, by Jacobi's rotations.
class Ellipsoid {
 public:
  WARPLENS_HD Ellipsoid(const Matrix3& ofIndices, const Matrix3& steps) {
    for (int i = 0; i < 3; ++i) {
      const Vector3 along{steps[0][i], steps[1][i], steps[2][i]};
      const Vector3 spread{dot(ofIndices[0], along), dot(ofIndices[1], along), dot(ofIndices[2], along)};
      for (int j = 0; j <= i; ++j)
        moments_[i][j] = moments_[j][i] = dot(spread, {steps[0][j], steps[1][j], steps[2][j]});
    }
    // Each sweep at least doubles the digits.
    constexpr int sweeps = 6;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      rotate<0, 1>();
      rotate<0, 2>();
      rotate<1, 2>();
    }
    order<0, 1>();
    order<1, 2>();
    order<0, 1>();
  }

  /// Along one of its axes, of which the longest is 0.
  [[nodiscard]] WARPLENS_HD double variance(int axis) const { return std::max(0.0, moments_[axis][axis]); }

  /// Of the longest axis, in degrees from x toward y. Of its two ends, the one with the greater z counts.
  [[nodiscard]] WARPLENS_HD double azimuth() const {
    const auto [x, y, z] = axes_[0];
    const double lead = y != 0 ? y : x;
    const double sign = (z != 0 ? z : lead) < 0 ? -1 : 1;
    // The sums make one of the two zeros.
    return std::atan2(sign * y + 0, sign * x + 0) * degreesPerRadian;
  }

  /// Of the longest axis, in degrees from the plane of x and y.
  [[nodiscard]] WARPLENS_HD double elevation() const {
    const auto [x, y, z] = axes_[0];
    return std::atan2(std::abs(z), std::sqrt(x * x + y * y)) * degreesPerRadian;
  }

 private:
  static constexpr double degreesPerRadian = 180 / std::numbers::pi;

  template <int P, int Q>
  WARPLENS_HD void rotate() {
    const double mixed = moments_[P][Q];
    if (std::abs(mixed) <= 0x1p-53 * (std::abs(moments_[P][P]) + std::abs(moments_[Q][Q]))) return;
    const double ratio = (moments_[Q][Q] - moments_[P][P]) / (2 * mixed);
    const double tangent = std::copysign(1.0, ratio) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const auto turn = [cosine, sine = tangent * cosine](double& p, double& q) {
      const double before = p;
      p = cosine * before - sine * q;
      q = sine * before + cosine * q;
    };
    constexpr int other = 3 - P - Q;
    moments_[P][P] -= tangent * mixed;
    moments_[Q][Q] += tangent * mixed;
    moments_[P][Q] = moments_[Q][P] = 0;
    turn(moments_[other][P], moments_[other][Q]);
    moments_[P][other] = moments_[other][P];
    moments_[Q][other] = moments_[other][Q];
    for (int world = 0; world < 3; ++world) turn(axes_[P][world], axes_[Q][world]);
  }

  template <int P, int Q>
  WARPLENS_HD void order() {
    if (moments_[P][P] >= moments_[Q][Q]) return;
    const double less = moments_[P][P];
    const Vector3 shorter = axes_[P];
    moments_[P][P] = moments_[Q][Q];
    axes_[P] = axes_[Q];
    moments_[Q][Q] = less;
    axes_[Q] = shorter;
  }

  Matrix3 moments_{};
  Matrix3 axes_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

}  // namespace warplens::measuring
