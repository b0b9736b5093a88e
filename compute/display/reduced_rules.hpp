#pragma once

#include "compute/display/overlay_rules.hpp"
#include "compute/display/reduced.hpp"

namespace warplens::display {

/// A mean of colours, in which each counts by its alpha.
class ColorMix {
 public:
  WARPLENS_HD void add(const Rgba& color, float share) {
    const float weight = static_cast<float>(color[3]) * share;
    for (int channel = 0; channel < 3; ++channel)
      sums_[channel] += static_cast<float>(color[channel]) * weight;
    weight_ += weight;
  }

  /// The sum of each alpha times its share.
  [[nodiscard]] WARPLENS_HD float weight() const { return weight_; }

  [[nodiscard]] WARPLENS_HD Rgba withAlpha(float alpha) const {
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
    const float scale = weight_ > 0 ? 1 / weight_ : 0;
    return {byte(sums_[0] * scale), byte(sums_[1] * scale), byte(sums_[2] * scale), byte(alpha)};
  }

 private:
  float sums_[3]{};
  float weight_ = 0;
};

struct ReduceBlocks {
  OverlayView overlay;
  Shape step;
  Shape cells;
  const ReducedLook* look;
  std::uint8_t* levels;
  Rgba* colors;

  WARPLENS_HD void operator()(Index cell) const {
    const Shape& shape = overlay.box.shape;
    Box block{voxelAt(cell, cells), step};
    for (int axis = 0; axis < 3; ++axis) {
      block.first[axis] *= step[axis];
      block.shape[axis] = std::min(step[axis], shape[axis] - block.first[axis]);
    }
    const float share = 1 / static_cast<float>(voxelCount(block.shape));
    double sum = 0;
    ColorMix paints;
    Rgba opaque{};
    for (Index z = block.first[2]; z <= block.last(2); ++z) {
      for (Index y = block.first[1]; y <= block.last(1); ++y) {
        const Index row = (z * shape[1] + y) * shape[0];
        for (Index place = row + block.first[0]; place <= row + block.last(0); ++place) {
          const double value = overlay.values.value(place);
          sum += value > look->window.low ? std::min(value, look->window.high) - look->window.low : 0;
          const Rgba& paint = look->paints[overlay.paint(place)];
          if (paint[3] > 0) paints.add(paint, static_cast<float>(paint[3]) * share);
          if (paint[3] == 255) opaque = paint;
        }
      }
    }
    const auto level =
        static_cast<std::uint8_t>(std::rint(255 * sum * share / (look->window.high - look->window.low)));
    // The root of the mean square keeps a vessel in sight that fills little of its cell.
    const Rgba painted =
        look->highlights && opaque[3] > 0 ? opaque : paints.withAlpha(sqrtf(paints.weight()));
    levels[cell] = level;
    colors[cell] = painted[3] > look->levels[level][3] ? painted : look->levels[level];
  }
};

WARPLENS_HD inline Box withRim(const Shape& shape) {
  return {{-1, -1, -1}, {shape[0] + 2, shape[1] + 2, shape[2] + 2}};
}

/// Rounds off the steps between cells, which shading would show, and spreads each colour to the empty cells
/// beside.
struct SoftenCells {
  Shape shape;
  const Rgba* from;
  Rgba* to;

  WARPLENS_HD void operator()(Index cell) const {
    const Box all{{}, shape};
    const Shape middle = withRim(shape).at(cell);
    const auto shareOf = [&](int axis, Index index) { return index == middle[axis] ? 0.7F : 0.15F; };
    Box around;
    for (int axis = 0; axis < 3; ++axis) {
      around.first[axis] = std::max<Index>(middle[axis] - 1, 0);
      around.shape[axis] = std::min(middle[axis] + 2, shape[axis]) - around.first[axis];
    }
    ColorMix mix;
    for (Index z = around.first[2]; z <= around.last(2); ++z) {
      for (Index y = around.first[1]; y <= around.last(1); ++y) {
        const Rgba* row = from + all.placeOf({0, y, z});
        for (Index x = around.first[0]; x <= around.last(0); ++x) {
          if (row[x][3] > 0) mix.add(row[x], shareOf(0, x) * shareOf(1, y) * shareOf(2, z));
        }
      }
    }
    // A lone cell must not fade away.
    const float own = all.contains(middle) ? static_cast<float>(from[all.placeOf(middle)][3]) : 0;
    to[cell] = mix.withAlpha(std::max(mix.weight(), 0.75F * own));
  }
};

}  // namespace warplens::display
