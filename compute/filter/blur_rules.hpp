#pragma once

#include <algorithm>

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

/// One pass of a separable blur, over stored numbers. A call takes a batch of neighbours along a line, so that
/// the threads of a warp, which take lines side by side, read and write consecutive memory.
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
  Real totalWeight;
  ArrayWriter to;
  Index toStart;

  [[nodiscard]] WARPLENS_HD Shape calls() const { return {lines.stride, batchesOf(lines.count), lines.sheets}; }

  WARPLENS_HD void operator()(Index call) const {
    const auto [line, batch, sheet] = voxelAt(call, calls());
    const Place place{sheet * lines.length * lines.stride, line, lines.first + batch * batchSize};
    Batch<Real> blurred =
        visitScalar(from.type, [&](auto zero) { return blurBatch(from.typed<decltype(zero)>(), place); });
    // Only floats can give such a result, and those are of type Real.
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) {
      if (!std::isfinite(blurred[i])) blurred[i] = blurFinite({place.sheet, line, place.along + i});
    }
    const Index left = lines.count - batch * batchSize;
    visitScalar(to.type, [&](auto zero) {
      using T = decltype(zero);
      T* const out = static_cast<T*>(to.data) + toStart + (sheet * lines.count + batch * batchSize) * lines.stride + line;
      WARPLENS_UNROLL
      for (int i = 0; i < batchSize; ++i) {
        if (i < left) out[i * lines.stride] = nearestOfType<T>(blurred[i]);
      }
    });
  }

 private:
  struct Place {
    Index sheet;
    Index line;
    Index along;
  };

  /// Past an end, the number on it repeats.
  [[nodiscard]] WARPLENS_HD Index offsetAlong(Index along) const {
    return std::clamp<Index>(along, 0, lines.length - 1) * lines.stride;
  }
  [[nodiscard]] WARPLENS_HD Index offsetAcross(Index line) const { return std::clamp<Index>(line, 0, lines.stride - 1); }

  template <class T>
  [[nodiscard]] WARPLENS_HD Batch<Real> blurBatch(const T* numbers, Place place) const {
    Batch<const T*> starts;
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) starts[i] = numbers + place.sheet + offsetAlong(place.along + i);
    const auto readLine = [&](Index line) {
      return mapBatch(starts, [&](const T* start) { return static_cast<Real>(start[line]); });
    };
    const Batch<Real> own = readLine(place.line);
    Batch<Real> sums{};
    const auto add = [&](int step, const Batch<Real>& others) {
      const Real weight = weights[std::abs(step)];
      WARPLENS_UNROLL
      for (int i = 0; i < batchSize; ++i) sums[i] += weight * (others[i] - own[i]);
    };
    if (across) {
      for (int step = -radius; step <= radius; ++step) add(step, readLine(offsetAcross(place.line + step)));
    } else {
      // The window slides through registers, so a step loads one number for the whole batch.
      const auto read = [&](Index along) { return static_cast<Real>(numbers[place.sheet + place.line + offsetAlong(along)]); };
      Batch<Real> window;
      WARPLENS_UNROLL
      for (int i = 1; i < batchSize; ++i) window[i] = read(place.along - radius + i - 1);
      WARPLENS_OVERLAP_LOADS
      for (int step = -radius; step <= radius; ++step) {
        WARPLENS_UNROLL
        for (int i = 1; i < batchSize; ++i) window[i - 1] = window[i];
        window[batchSize - 1] = read(place.along + step + batchSize - 1);
        add(step, window);
      }
    }
    WARPLENS_UNROLL
    for (int i = 0; i < batchSize; ++i) sums[i] = own[i] + sums[i] / totalWeight;
    return sums;
  }

  /// Leaves out what is missing or infinite.
  [[nodiscard]] WARPLENS_HD Real blurFinite(Place place) const {
    const auto read = [&](int step) {
      return from.typed<Real>()[place.sheet + offsetAlong(place.along + (across ? 0 : step)) +
                                offsetAcross(place.line + (across ? step : 0))];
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
