#pragma once

namespace warplens::umap {

/// Two points at a distance d on the map count as neighbours to the degree 1 / (1 + a × d^2b).
struct Curve {
  float a;
  float b;
};

/// Gives the curve that is nearest, by least squares, to 1 up to `minDistance` and an exponential fall
/// beyond.
Curve fitCurve(double minDistance);

}  // namespace warplens::umap
