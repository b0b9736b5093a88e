// Highway includes this file once for each instruction set, so it is in a folder of its own: others are
// compiled as one.
#include "compute/kmeans/simd/leaders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/kmeans/simd/leaders.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warplens::clustering::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
using Floats = hn::Vec<decltype(floats)>;

constexpr int lanes = hn::MaxLanes(floats);
/// The scores of two vectors of rows for this many centres fill half the registers.
constexpr int centersAtOnce = HWY_REGISTERS / 4;

struct Race {
  Floats best;
  Floats second;
  hn::Vec<decltype(integers)> labels;

  HWY_INLINE Race()
      : best(hn::Set(floats, -floatInfinity)), second(best), labels(hn::Set(integers, noLabel)) {}

  /// A NaN, which an incomplete row has throughout, never leads.
  HWY_INLINE void consider(Floats scores, Label center) {
    labels =
        hn::IfThenElse(hn::RebindMask(integers, hn::Gt(scores, best)), hn::Set(integers, center), labels);
    second = hn::Max(second, hn::Min(scores, best));
    best = hn::Max(best, scores);
  }
};

HWY_INLINE void tryCenters(const PointsView& points, Index row, const CentersView& centers, Label first,
                           const float* biases, Race (&races)[2]) {
  Floats scores[centersAtOnce][2];
  HWY_UNROLL(8)
  for (int i = 0; i < centersAtOnce; ++i)
    scores[i][0] = scores[i][1] = hn::Set(floats, biases[std::min(first + i, centers.k - 1)]);

  const float* coordinates = &points.at(row, 0);
  const float* ofCenters = &centers.at(first, 0);
  for (int column = 0; column < points.columns;
       ++column, coordinates += points.stride, ofCenters += CentersView::tile) {
    const Floats left = hn::LoadU(floats, coordinates);
    const Floats right = hn::LoadU(floats, coordinates + lanes);
    HWY_UNROLL(8)
    for (int i = 0; i < centersAtOnce; ++i) {
      const Floats center = hn::Set(floats, ofCenters[i]);
      scores[i][0] = hn::MulAdd(left, center, scores[i][0]);
      scores[i][1] = hn::MulAdd(right, center, scores[i][1]);
    }
  }
  HWY_UNROLL(8)
  for (int i = 0; i < centersAtOnce; ++i) {
    if (first + i >= centers.k) break;
    races[0].consider(scores[i][0], first + i);
    races[1].consider(scores[i][1], first + i);
  }
}

void fillLeaders(const PointsView& points, Index firstRow, const CentersView& centers, const float* biases,
                 Leaders& leaders) {
  for (int place = 0; place < Leaders::rows; place += lanes) {
    Floats sum = hn::Zero(floats);
    for (int column = 0; column < points.columns; ++column) {
      const float* const first = &points.at(firstRow + place, column);
      hwy::Prefetch(first + Leaders::rows);  // There may be more columns than the hardware follows.
      const Floats coordinates = hn::LoadU(floats, first);
      sum = hn::MulAdd(coordinates, coordinates, sum);
    }
    hn::StoreU(sum, floats, leaders.squaredLengths + place);
  }
  for (int place = 0; place < Leaders::rows;) {
    Race races[2];
    for (Label first = 0; first < centers.k; first += centersAtOnce)
      tryCenters(points, firstRow + place, centers, first, biases, races);
    for (const Race& race : races) {
      hn::StoreU(race.labels, integers, leaders.labels + place);
      hn::StoreU(hn::Sub(race.best, race.second), floats, leaders.leads + place);
      place += lanes;
    }
  }
}

}  // namespace
}  // namespace warplens::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplens::clustering {

HWY_EXPORT(fillLeaders);

Leaders findLeaders(const PointsView& points, Index firstRow, const CentersView& centers,
                    const float* biases) {
  Leaders leaders;
  HWY_DYNAMIC_DISPATCH(fillLeaders)(points, firstRow, centers, biases, leaders);
  return leaders;
}

}  // namespace warplens::clustering
#endif
