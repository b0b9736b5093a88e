#include "widgets/volume/cell_colors.hpp"

#include <atomic>
#include <thread>

#include "base/error.hpp"

namespace warplens::widgets {
namespace {

/// It is a mean of colours, in which each counts by its alpha.
class ColorMix {
 public:
  void add(const Rgba& color, float share) {
    const float weight = static_cast<float>(color[3]) * share;
    for (int channel = 0; channel < 3; ++channel)
      sums_[channel] += static_cast<float>(color[channel]) * weight;
    weight_ += weight;
  }

  void add(const ColorMix& other, float share) {
    for (int channel = 0; channel < 3; ++channel) sums_[channel] += other.sums_[channel] * share;
    weight_ += other.weight_ * share;
  }

  [[nodiscard]] Rgba color(float leastAlpha) const {
    const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F)); };
    const float scale = weight_ > 0 ? 1 / weight_ : 0;
    return {byte(sums_[0] * scale), byte(sums_[1] * scale), byte(sums_[2] * scale),
            byte(std::max(weight_, leastAlpha))};
  }

 private:
  std::array<float, 3> sums_{};
  float weight_ = 0;
};

template <class Visit>
void forEachOnAllCores(Index count, const std::stop_token& stop, const Visit& visit) {
  std::atomic<Index> next = 0;
  const auto work = [&] {
    for (Index i = next++; i < count && !stop.stop_requested(); i = next++) visit(i);
  };
  {
    std::vector<std::jthread> helpers(std::clamp(std::thread::hardware_concurrency(), 1U, 8U) - 1);
    for (std::jthread& helper : helpers) helper = std::jthread(work);
    work();
  }
  if (stop.stop_requested()) throw Cancelled{};
}

float shareAt(Index offset) {
  return offset == 0 ? 0.7F : 0.15F;
}

/// Rounds off the steps between the cells around one row, which shading would show, and spreads each colour
/// to the empty cells beside it. `row` starts in the rim.
void softenRow(const Shape& shape, const std::vector<Rgba>& sharp, Index y, Index z, Rgba* row) {
  const Box all{{}, shape};
  constexpr Index margin = 2;
  std::vector<ColorMix> across(shape[0] + 2 * margin);
  bool isEmpty = true;
  for (Index near = 0; near < 9; ++near) {
    const Shape first{0, y + near % 3 - 1, z + near / 3 - 1};
    if (!all.contains(first)) continue;
    const Rgba* from = &sharp[all.placeOf(first)];
    for (Index x = 0; x < shape[0]; ++x) {
      if (from[x][3] == 0) continue;
      across[x + margin].add(from[x], shareAt(first[1] - y) * shareAt(first[2] - z));
      isEmpty = false;
    }
  }
  for (Index x = -1; !isEmpty && x <= shape[0]; ++x) {
    ColorMix mix;
    for (Index offset = -1; offset <= 1; ++offset) mix.add(across[x + offset + margin], shareAt(offset));
    // A lone cell must not fade away.
    const float own = all.contains({x, y, z}) ? static_cast<float>(sharp[all.placeOf({x, y, z})][3]) : 0;
    row[x + 1] = mix.color(0.75F * own);
  }
}

}  // namespace

ColoredCells colorCells(const CellLayout& cells, const std::vector<float>& values, const CellPaints& painted,
                        const CellLook& look, const std::stop_token& stop) {
  const Shape& shape = cells.shape;
  const Box rimmed{{-1, -1, -1}, {shape[0] + 2, shape[1] + 2, shape[2] + 2}};
  ColoredCells colored{cells, std::vector<std::uint8_t>(voxelCount(shape)),
                       std::vector<Rgba>(voxelCount(rimmed.shape))};
  std::vector<Rgba> sharp(colored.levels.size());
  const Index plane = shape[0] * shape[1];
  forEachOnAllCores(shape[2], stop, [&](Index z) {
    for (Index cell = z * plane; cell < (z + 1) * plane; ++cell) {
      const double place = 255 * (values[cell] - look.window.low) / look.window.width();
      const auto level = colored.levels[cell] =
          static_cast<std::uint8_t>(place > 0 ? std::min(place + 0.5, 255.0) : 0);
      sharp[cell] = look.levels[level];
      if (painted.paints.empty() || painted.opacities[cell] <= sharp[cell][3]) continue;
      sharp[cell] = look.paints[painted.paints[cell]];
      sharp[cell][3] = painted.opacities[cell];
    }
  });
  forEachOnAllCores(rimmed.shape[2], stop, [&](Index slice) {
    for (Index y = -1; y <= shape[1]; ++y)
      softenRow(shape, sharp, y, slice - 1, &colored.colors[rimmed.placeOf({-1, y, slice - 1})]);
  });
  return colored;
}

}  // namespace warplens::widgets
