// Highway includes this file once for each instruction set, so it is in a folder of its own: others are
// compiled as one.
#include "compute/neighbors/simd/shortlist.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/neighbors/simd/shortlist.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warplens::neighbors::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
using Floats = hn::Vec<decltype(floats)>;
constexpr int lanes = hn::MaxLanes(floats);

const float* firstColumnOf(const SketchView& sketch, Point point) {
  const int place = point % sketchLeafSize;
  return static_cast<const float*>(sketch.coordinates) + Index{point - place} * sketch.columns + place;
}

void fillShortlists(const SketchView& sketch, const Seekers& seekers, Point first,
                    std::array<Shortlist, Seekers::size>& lists) {
  const float* own[Seekers::size];
  for (int i = 0; i < Seekers::size; ++i) own[i] = firstColumnOf(sketch, seekers.points[i]);

  for (int place = 0; place < sketchLeafSize; place += 2 * lanes) {
    Floats scores[Seekers::size][2];
    HWY_UNROLL(8)
    for (auto& pair : scores) {
      pair[0] = hn::LoadU(floats, sketch.biases + first + place);
      pair[1] = hn::LoadU(floats, sketch.biases + first + place + lanes);
    }
    const float* const others = firstColumnOf(sketch, first + place);
    for (Index offset = 0; offset < Index{sketch.columns} * sketchLeafSize; offset += sketchLeafSize) {
      const Floats left = hn::LoadU(floats, others + offset);
      const Floats right = hn::LoadU(floats, others + offset + lanes);
      HWY_UNROLL(8)
      for (int i = 0; i < Seekers::size; ++i) {
        const Floats coordinate = hn::Set(floats, own[i][offset]);
        scores[i][0] = hn::MulAdd(left, coordinate, scores[i][0]);
        scores[i][1] = hn::MulAdd(right, coordinate, scores[i][1]);
      }
    }
    HWY_UNROLL(8)
    for (int i = 0; i < Seekers::size; ++i) {
      const auto passed = [least = hn::Set(floats, seekers.leastScores[i])](Floats some)
                              HWY_ATTR { return hn::BitsFromMask(floats, hn::Ge(some, least)); };
      lists[i][place / 64] |= (passed(scores[i][0]) | passed(scores[i][1]) << lanes) << place % 64;
    }
  }
}

}  // namespace
}  // namespace warplens::neighbors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warplens::neighbors {

HWY_EXPORT(fillShortlists);

std::array<Shortlist, Seekers::size> findShortlists(const SketchView& sketch, const Seekers& seekers,
                                                    Point first) {
  std::array<Shortlist, Seekers::size> lists{};
  HWY_DYNAMIC_DISPATCH(fillShortlists)(sketch, seekers, first, lists);
  return lists;
}

}  // namespace warplens::neighbors
#endif
