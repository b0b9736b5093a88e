#pragma once

#include "compute/core/random.hpp"
#include "compute/umap/curve.hpp"
#include "compute/umap/graph.hpp"
#include "compute/umap/powers.hpp"

namespace warplens::umap {

/// It is a point's place on the map.
using Place = Packet<float, 2>;

struct ProjectPoint {
  neighbors::TreeView tree;
  const double* center;
  /// Each column has its weight along each axis.
  const Packet<double, 2>* weights;
  /// A point farther from the centre is drawn in to this.
  double limit;
  Place* places;

  WARPLENS_HD void operator()(Index point) const {
    double x = 0;
    double y = 0;
    double squaredLength = 0;
    for (int column = 0; column < 2 * tree.pairs; ++column) {
      const double offset = tree.coordinate(point, column) - center[column];
      x += offset * weights[column][0];
      y += offset * weights[column][1];
      squaredLength += offset * offset;
    }
    const double length = sqrt(squaredLength);
    const double share = length > limit ? limit / length : 1;
    // The sample may have been all but flat along an axis on which this point is not.
    const auto bounded = [&](double along) {
      return static_cast<float>(std::clamp(along * share, -15.0, 15.0));
    };
    places[point] = {bounded(x), bounded(y)};
  }
};

/// Points that start in one place, or on one line, could never leave it.
struct JitterPoint {
  const Place* from;
  Random random;
  Place* to;

  WARPLENS_HD void operator()(Index point) const {
    const auto nudge = [&](int axis) { return (random[2 * point + axis].uniform() - 0.5F) * 0.01F; };
    to[point] = {from[point][0] + nudge(0), from[point][1] + nudge(1)};
  }
};

/// A point moves only itself, and sees the others where the last iteration left them. So no order of the
/// threads can change the result.
struct MovePoint {
  static constexpr int strangersPerLink = 5;
  /// A hub takes its links in turns, or all others would wait for it. Only its last few moves matter anyway.
  static constexpr Index mostLinks = 512;

  const Link* links;
  const Index* firstLinks;
  std::uint32_t points;
  Curve curve;
  int iteration;
  float rate;
  Random random;
  const Place* from;
  Place* to;

  WARPLENS_HD void operator()(Index point) const {
    const Index count = firstLinks[point + 1] - firstLinks[point];
    const Index first = firstLinks[point] + iteration % divideUp(count, mostLinks);
    const uint4 bits = random[point].bits;
    std::uint64_t dice = std::uint64_t{bits.x} << 32 | bits.y;
    Place place = from[point];
    for (Index next = first; next < firstLinks[point + 1]; next += divideUp(count, mostLinks)) {
      const Link link = links[next];
      if (!isDue(link.weight)) continue;
      // The link stands for both of its directions.
      const Place neighbor = from[link.other];
      place = moved(place, pullOf(place, neighbor));
      place = moved(place, pullOf(place, neighbor));
      place = moved(place, pushOfStrangers(place, point, dice));
    }
    to[point] = place;
  }

 private:
  /// A link acts in that share of the iterations which its weight says.
  [[nodiscard]] WARPLENS_HD bool isDue(float weight) const {
    const auto turnsBy = [&](int end) { return static_cast<int>(weight * static_cast<float>(end)); };
    return turnsBy(iteration + 1) > turnsBy(iteration);
  }

  [[nodiscard]] WARPLENS_HD Place moved(Place place, Place force) const {
    return {place[0] + rate * force[0], place[1] + rate * force[1]};
  }

  /// `strength(s, a × s^b)` gives the force for each unit of distance, where s is the squared distance.
  template <class Strength>
  [[nodiscard]] WARPLENS_HD Place forceOf(Place place, Place other, const Strength& strength) const {
    const float x = place[0] - other[0];
    const float y = place[1] - other[1];
    const float squared = std::max(x * x + y * y, 1e-18F);
    const float perUnit = strength(squared, curve.a * twoToThe(curve.b * binaryLogarithm(squared)));
    return {std::clamp(perUnit * x, -4.0F, 4.0F), std::clamp(perUnit * y, -4.0F, 4.0F)};
  }

  [[nodiscard]] WARPLENS_HD Place pullOf(Place place, Place other) const {
    return forceOf(place, other, [&](float squared, float power) {
      return -2 * curve.b * power / (squared * (1 + power));
    });
  }

  [[nodiscard]] WARPLENS_HD Place pushOfStrangers(Place place, Index point, std::uint64_t& dice) const {
    Place sum{};
    WARPLENS_UNROLL
    for (int draw = 0; draw < strangersPerLink; ++draw) {
      // Philox for each draw would cost more than the force, so it only seeds Knuth's linear generator.
      dice = dice * 6364136223846793005U + 1442695040888963407U;
      const auto stranger = static_cast<Index>((dice >> 32) * (points - 1) >> 32);
      const Place push = forceOf(
          place, from[stranger < point ? stranger : stranger + 1],
          [&](float squared, float power) { return 2 * curve.b / ((0.001F + squared) * (1 + power)); });
      sum = {sum[0] + push[0], sum[1] + push[1]};
    }
    return sum;
  }
};

struct PlaceRow {
  const neighbors::Point* pointOfRow;
  const Place* places;
  float* x;
  float* y;

  WARPLENS_HD void operator()(Index row) const {
    constexpr auto missing = static_cast<float>(notANumber);
    const Place place =
        pointOfRow[row] == neighbors::noPoint ? Place{missing, missing} : places[pointOfRow[row]];
    x[row] = place[0];
    y[row] = place[1];
  }
};

}  // namespace warplens::umap
