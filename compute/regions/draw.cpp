#include "compute/regions/draw.hpp"

#include <map>
#include <utility>

#include "compute/backend/loops.hpp"
#include "compute/regions/draw_rules.hpp"
#include "compute/shards/boxes.hpp"

namespace warplens {
namespace {

using regions::Flattening;
using regions::Point;

/// Each rank draws on its own slab.
class Canvas {
 public:
  Canvas(const Executor& executor, const Volume& volume)
      : executor_(&executor),
        box_(ownPartOf(executor.shards(), volume.box())),
        edges_(relativeEdges(volume.shape, volume.geometry.spacing)),
        mask_(Mask::blank(executor, volume.shape)) {}

  [[nodiscard]] const Mask& mask() const { return mask_; }
  [[nodiscard]] const Vector3& edges() const { return edges_; }

  void copyFrom(const Mask& mask) {
    executor_->queueCopy(mask_.words.data(), mask.words.data(), mask.words.bytes());
  }

  template <class Figure>
  void draw(const Figure& figure, const Box& bounds, bool erases = false) {
    const regions::DrawRows<Figure> rule{figure, intersection(bounds, box_), box_, erases,
                                         mask_.words.data()};
    forEach(*executor_, voxelCount(rule.pieces()), rule, segmenting::wordBits);
  }

 private:
  const Executor* executor_;
  Box box_;
  Vector3 edges_;
  Mask mask_;
};

Box slabOf(Box box, int axis, Index first, Index last) {
  box.first.at(axis) = first;
  box.shape.at(axis) = last - first + 1;
  return box;
}

Index sliceOf(const Stroke& stroke) {
  return std::llround(stroke.points.front().at(stroke.sliceAxis));
}

Box reachOf(const Stroke& stroke, const Volume& volume) {
  return stroke.sliceAxis == noAxis
             ? volume.box()
             : slabOf(volume.box(), stroke.sliceAxis, sliceOf(stroke), sliceOf(stroke));
}

Flattening flatteningOf(const Stroke& loop) {
  if (loop.sliceAxis != noAxis) {
    Flattening across{loop.sliceAxis, {}};
    across.direction.at(loop.sliceAxis) = 1;
    return across;
  }
  const auto* steepest =
      std::ranges::max_element(loop.direction, {}, [](double part) { return std::abs(part); });
  return {static_cast<int>(steepest - loop.direction.begin()), loop.direction};
}

std::vector<Point> cornersOf(const Stroke& loop) {
  std::vector<Point> corners(loop.points.size());
  std::ranges::transform(loop.points, corners.begin(), flatteningOf(loop));
  return corners;
}

void drawStroke(const Executor& executor, Canvas& canvas, const Stroke& stroke, const Box& reach,
                bool erases) {
  if (stroke.tool == Stroke::Tool::loop) {
    const Buffer<Point> corners = executor.upload(cornersOf(stroke));
    canvas.draw(regions::Prism{flatteningOf(stroke), corners.data(), corners.size()}, reach, erases);
    return;
  }
  for (const Vector3* from = stroke.points.data(); const Vector3& to : stroke.points) {
    Box around;
    for (int axis = 0; axis < 3; ++axis) {
      const auto [least, most] = std::minmax(from->at(axis), to.at(axis));
      const double margin = stroke.radius / canvas.edges().at(axis) + 1;
      around = slabOf(around, axis, std::llround(least - margin), std::llround(most + margin));
    }
    canvas.draw(regions::Capsule{*from, to, canvas.edges(), stroke.radius}, intersection(around, reach),
                erases);
    from = &to;
  }
}

/// Gives the middle of the outlines' bounding box.
Point middleOf(const std::vector<const Stroke*>& loops) {
  Point least{infinity, infinity};
  Point most{-infinity, -infinity};
  for (const Stroke* loop : loops) {
    for (const Point corner : cornersOf(*loop)) {
      least = {std::min(least.u, corner.u), std::min(least.v, corner.v)};
      most = {std::max(most.u, corner.u), std::max(most.v, corner.v)};
    }
  }
  return {(least.u + most.u) / 2, (least.v + most.v) / 2};
}

using LoopsBySlice = std::map<Index, std::vector<const Stroke*>>;

Mask joinSlices(const Executor& executor, const Volume& volume, const LoopsBySlice& slices) {
  Canvas canvas(executor, volume);
  const Flattening flatten = flatteningOf(*slices.begin()->second.front());
  const Point size = flatten(toVector(volume.wholeShape()));
  regions::Blend blend{flatten, std::llround(size.u), std::llround(size.v)};
  std::array<Buffer<float>, 2> held;
  for (const auto& [position, loops] : slices) {
    constexpr std::uint8_t byteOfHugeFloat = 0x7E;
    held = {held[1], executor.filled<float>(blend.width * blend.height, byteOfHugeFloat)};
    for (const Stroke* loop : loops) {
      const Buffer<Point> corners = executor.upload(cornersOf(*loop));
      forEach(executor, held[1].size(),
              regions::LowerToSignedDistance{corners.data(), corners.size(), flatten(canvas.edges()),
                                             blend.width, held[1].data()},
              corners.size());
    }
    blend.before =
        std::exchange(blend.after, {static_cast<double>(position), middleOf(loops), held[1].data()});
    if (blend.before.distances != nullptr)
      canvas.draw(blend, slabOf(volume.box(), flatten.axis, std::llround(blend.before.position), position));
  }
  if (slices.size() > 1) return canvas.mask();
  for (const Stroke* loop : slices.begin()->second) drawStroke(executor, canvas, *loop, volume.box(), false);
  return canvas.mask();
}

}  // namespace

Mask drawSolid(const Executor& executor, const Volume& volume, const Solid& solid) {
  Canvas canvas(executor, volume);
  const bool isBox = solid.kind == Solid::Kind::box;
  regions::Ball ball{solid.center, isBox ? Vector3{} : canvas.edges(), solid.radius};
  if (solid.kind == Solid::Kind::cylinder) ball.edges.at(solid.axis) = 0;
  canvas.draw(ball, isBox ? solid.box : volume.box());
  return canvas.mask();
}

Mask drawStrokes(const Executor& executor, const Volume& volume, const Mask& mask,
                 std::span<const Stroke> strokes) {
  Canvas canvas(executor, volume);
  canvas.copyFrom(mask);
  for (const Stroke& stroke : strokes) {
    const Box reach = reachOf(stroke, volume);
    if (stroke.effect != Stroke::Effect::keep) {
      drawStroke(executor, canvas, stroke, reach, stroke.effect == Stroke::Effect::erase);
      continue;
    }
    Canvas lost(executor, volume);
    lost.draw(regions::Ball{}, reach);
    drawStroke(executor, lost, stroke, reach, true);
    canvas.copyFrom(without(executor, canvas.mask(), lost.mask()));
  }
  return canvas.mask();
}

Mask joinOutlines(const Executor& executor, const Volume& volume, std::span<const Stroke> outlines) {
  std::array<LoopsBySlice, 3> byAxis;
  for (const Stroke& loop : outlines) byAxis.at(loop.sliceAxis)[sliceOf(loop)].push_back(&loop);
  Mask joined = drawSolid(executor, volume, {.kind = Solid::Kind::box, .box = volume.box()});
  for (const LoopsBySlice& slices : byAxis) {
    if (!slices.empty()) joined = both(executor, joined, joinSlices(executor, volume, slices));
  }
  return joined;
}

}  // namespace warplens
