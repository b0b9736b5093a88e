#pragma once

#include <algorithm>
#include <cmath>

#include "compute/core/batch.hpp"
#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// Numbers seen as lines of `length`, with `stride` between the numbers of a line. As many lines run side by
/// side, and make a sheet.
struct Lines {
  Index stride;
  Index length;
  Index sheets;
  /// The part of each line that is to be blurred.
  Index first;
  Index count;
};

/// Divides by a number that is known in advance. One correction makes the quotient that of a true division,
/// unless it is subnormal, for a quarter of the instructions.
template <class Real>
struct Divisor {
  Real number;
  Real reciprocal = 1 / number;

  [[nodiscard]] WARPLENS_HD Real into(Real dividend) const {
    const Real estimate = dividend * reciprocal;
    return std::fma(std::fma(-estimate, number, dividend), reciprocal, estimate);
  }
};

/// One pass of a separable blur, over stored numbers. A call takes a batch of neighbours along a line, so
/// that the threads of a warp, which take lines side by side, read and write consecutive memory.
///
/// It sums the differences from the middle, so that flat ground stays exactly as it is.
template <class Real>
struct Blur {
  ArrayView from;
  Lines lines;
  /// Whether to blur from line to line, not along them.
  bool across;
  /// From the middle outward.
  const Real* weights;
  int radius;
  /// Of both sides.
  Divisor<Real> totalWeight;
  ArrayWriter to;
  Index toStart;

  [[nodiscard]] WARPLENS_HD Shape calls() const {
    return {lines.stride, batchesOf(lines.count), lines.sheets};
  }

  WARPLENS_HD void usualCase(const auto& expect) {
    expect(from.type, scalarTypeOf<Real>());
    expect(to.type, scalarTypeOf<Real>());
  }

  WARPLENS_HD void operator()(Index call) const {
    const auto [line, batch, sheet] = voxelAt(call, calls());
    const Index along = lines.first + batch * batchSize;
    const Place place{(sheet * lines.length + along) * lines.stride + line, stepsFrom(along, lines.length),
                      stepsFrom(line, lines.stride)};
    const Batch<Real> blurred =
        visitScalar(from.type, [&](auto zero) { return blurBatch(from.typed<decltype(zero)>(), place); });
    const auto kept = static_cast<int>(std::min<Index>(lines.count - batch * batchSize, +batchSize));
    const Index start = toStart + (sheet * lines.count + batch * batchSize) * lines.stride + line;
    bool areFinite = true;
    visitScalar(to.type, [&](auto zero) {
      auto* out = static_cast<decltype(zero)*>(to.data) + start;
      WARPLENS_UNROLL
      for (int i = 0; i < batchSize; ++i, out += lines.stride) {
        if (i < kept) *out = nearestOfType<decltype(zero)>(blurred[i]);
        areFinite = areFinite && std::isfinite(blurred[i]);
      }
    });
    // Only floats can give another result, and those are of type Real on both sides.
    if (areFinite) return;
    for (int i = 0; i < kept; ++i) {
      Real& result = static_cast<Real*>(to.data)[start + i * lines.stride];
      if (!std::isfinite(result)) result = blurFinite(place, i);
    }
  }

 private:
  /// How far one may step either way. Past an end, the number on it repeats.
  struct Steps {
    int least;
    int most;

    WARPLENS_HD int operator()(int step) const { return std::min(std::max(step, +least), +most); }
  };

  struct Place {
    Index start;
    Steps along;
    Steps across;
  };

  [[nodiscard]] WARPLENS_HD Steps stepsFrom(Index position, Index length) const {
    const Index reach = radius + batchSize;
    return {-static_cast<int>(std::min(position, reach)),
            static_cast<int>(std::min(length - 1 - position, reach))};
  }

  template <class T>
  [[nodiscard]] WARPLENS_HD Batch<Real> blurBatch(const T* numbers, Place place) const {
    const auto along = [&](int step) { return numbers + place.start + place.along(step) * lines.stride; };
    Batch<const T*> starts;
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) starts[i] = along(i);
    const auto readLine = [&](int line) {
      return mapBatch(starts, [&](const T* start) { return static_cast<Real>(start[line]); });
    };
    const Batch<Real> own = readLine(0);
    Batch<Real> sums{};
    const auto add = [&](Real weight, const Batch<Real>& others) {
      WARPLENS_UNROLL
      for (int i = 0; i < batchSize; ++i) sums[i] += weight * (others[i] - own[i]);
    };
    if (across) {
      for (int step = radius; step > 0; --step) add(weights[step], readLine(place.across(-step)));
      for (int step = 1; step <= radius; ++step) add(weights[step], readLine(place.across(step)));
    } else {
      // The window slides through registers, so a step loads one number for the whole batch.
      Batch<Real> window;
      const auto slide = [&](int step) {
        WARPLENS_UNROLL
        for (int i = 1; i < batchSize; ++i) window[i - 1] = window[i];
        window[batchSize - 1] = static_cast<Real>(*along(step + batchSize - 1));
        add(weights[std::abs(step)], window);
      };
      WARPLENS_UNROLL
      for (int i = 1; i < batchSize; ++i) window[i] = static_cast<Real>(*along(i - 1 - radius));
      for (int step = radius; step > 0; --step) slide(-step);
      window = own;
      for (int step = 1; step <= radius; ++step) slide(step);
    }
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) sums[i] = own[i] + totalWeight.into(sums[i]);
    return sums;
  }

  /// Leaves out what is missing or infinite.
  [[nodiscard]] WARPLENS_HD Real blurFinite(Place place, int i) const {
    const auto read = [&](int step) {
      return from.typed<Real>()[place.start + place.along(i + (across ? 0 : step)) * lines.stride +
                                place.across(across ? step : 0)];
    };
    const Real own = read(0);
    if (!std::isfinite(own)) return own;
    Real sum = 0;
    Real weight = 0;
    for (int step = -radius; step <= radius; ++step) {
      const Real other = read(step);
      if (!std::isfinite(other)) continue;
      sum += weights[std::abs(step)] * (other - own);
      weight += weights[std::abs(step)];
    }
    return own + sum / weight;
  }
};

}  // namespace warplens::filtering
