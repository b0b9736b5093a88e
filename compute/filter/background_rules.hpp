#pragma once

#include "compute/filter/voxels.hpp"

namespace warplens::filtering {

/// The least or the greatest stored number within a radius along one axis, by the method of van Herk, Gil and
/// Werman. A call takes a stretch of a line as long as the window. All its windows hold its middle, so each
/// is a sweep from there backward and one forward, and the radius costs nothing.
template <bool Greatest>
struct ExtremeAlong {
  ArrayView from;
  Index stride;
  Index length;
  Index radius;
  void* to;

  [[nodiscard]] WARPLENS_HD Index side() const { return 2 * radius + 1; }
  [[nodiscard]] Index calls() const { return from.size / length * divideUp(length, side()); }

  WARPLENS_HD void operator()(Index call) const {
    const Index stretches = divideUp(length, side());
    const Index line = call / stride / stretches * length * stride + call % stride;
    const Index begin = call / stride % stretches * side();
    visitScalar(from.type, [&](auto zero) {
      using T = decltype(zero);
      sweep(from.typed<T>() + line, static_cast<T*>(to) + line, begin);
    });
  }

  template <class T>
  WARPLENS_HD void sweep(const T* __restrict__ in, T* __restrict__ out, Index begin) const {
    const Index last = length - 1;
    const Index middle = std::min(begin + radius, last);
    T extreme = in[middle * stride];
    for (Index i = middle + radius; i >= begin; --i) {
      extreme = pick(extreme, in[std::max<Index>(i - radius, 0) * stride]);
      if (i <= last) out[i * stride] = extreme;
    }
    extreme = in[middle * stride];
    for (Index i = begin; i <= std::min(middle + radius, last); ++i) {
      extreme = pick(extreme, in[std::min(i + radius, last) * stride]);
      out[i * stride] = pick(out[i * stride], extreme);
    }
  }

  /// NaN only if both are.
  template <class T>
  WARPLENS_HD static T pick(T a, T b) {
    if constexpr (std::is_floating_point_v<T>) a = std::isnan(a) ? b : a;
    return Greatest ? std::max(a, b) : std::min(a, b);
  }
};

/// Replaces the background with how far each voxel is from it. For integers that is unsigned, and so fits.
struct SubtractBackground {
  ArrayView values;
  void* background;

  WARPLENS_HD void operator()(Index i) const {
    visitScalar(values.type, [&](auto zero) {
      using T = decltype(zero);
      const T own = values.typed<T>()[i];
      const T ground = static_cast<T*>(background)[i];
      if constexpr (std::is_floating_point_v<T>) {
        static_cast<T*>(background)[i] = own == ground ? 0 : std::abs(own - ground);
      } else {
        using Gap = std::make_unsigned_t<T>;
        static_cast<Gap*>(background)[i] = static_cast<Gap>(static_cast<Gap>(std::max(own, ground)) -
                                                            static_cast<Gap>(std::min(own, ground)));
      }
    });
  }
};

}  // namespace warplens::filtering
