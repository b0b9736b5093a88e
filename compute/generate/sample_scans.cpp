#include "compute/backend/loops.hpp"
#include "compute/generate/samples.hpp"
#include "compute/generate/tubes.hpp"

namespace warplens {
namespace {

/// It makes short tubes with round ends, at random places and in random directions.
class GrainMaker {
 public:
  GrainMaker(const Shape& shape, std::uint64_t seed) : shape_(toVector(shape)), random_{seed, 1} {}

  /// Grains are sized by this, so that a larger volume shows the same number of them more finely.
  [[nodiscard]] double side() const { return std::cbrt(shape_[0] * shape_[1] * shape_[2]); }

  double between(double least, double most) {
    return least + (most - least) * random_[draws_++].fineUniform();
  }

  /// Its middle is at most `margin` outside the volume.
  generating::Tube next(double radius, double brightness, double margin) {
    generating::Tube grain{.radius = radius, .brightness = brightness};
    for (int axis = 0; axis < 3; ++axis) {
      const double middle = between(-margin, shape_[axis] + margin);
      const double reach = radius * between(-0.5, 0.5);
      grain.from[axis] = middle - reach;
      grain.to[axis] = middle + reach;
    }
    return grain;
  }

 private:
  Vector3 shape_;
  Random random_;
  std::uint64_t draws_ = 0;
};

/// Gives the distance between two grains' axes, as judged by their ends and their middles.
double distanceOfAxes(const generating::Tube& one, const generating::Tube& other) {
  double least = infinity;
  for (const double here : {0.0, 0.5, 1.0}) {
    for (const double there : {0.0, 0.5, 1.0}) {
      double squared = 0;
      for (int axis = 0; axis < 3; ++axis) {
        const double offset = one.from[axis] + here * (one.to[axis] - one.from[axis]) - other.from[axis] -
                              there * (other.to[axis] - other.from[axis]);
        squared += offset * offset;
      }
      least = std::min(least, squared);
    }
  }
  return std::sqrt(least);
}

/// The largest grains come first. Each later one is cut down until it just presses on its nearest neighbour.
std::vector<generating::Tube> packGrains(GrainMaker maker) {
  constexpr int tries = 6000;
  const double largest = 0.075 * maker.side();
  const double smallest = 0.028 * maker.side();
  const double overlap = 0.006 * maker.side();

  std::vector<generating::Tube> grains;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const double wanted = largest - (largest - 1.4 * smallest) * attempt / tries;
    const double brightness = maker.between(0.58, 0.74);
    generating::Tube grain = maker.next(wanted * maker.between(0.7, 1), brightness, 0);
    for (auto other = grains.begin(); other != grains.end() && grain.radius >= smallest; ++other)
      grain.radius = std::min(grain.radius, distanceOfAxes(grain, *other) - other->radius + overlap);
    if (grain.radius >= smallest) grains.push_back(grain);
  }
  return grains;
}

/// These overlap freely, and so are cemented into one rock.
std::vector<generating::Tube> cementGrains(GrainMaker maker) {
  std::vector<generating::Tube> grains(13'000);
  for (generating::Tube& grain : grains) {
    const double radius = maker.side() * maker.between(0.016, 0.036);
    const double brightness = maker.between(0.62, 0.7);
    grain = maker.next(radius, brightness, 0.03 * maker.side());
  }
  return grains;
}

Volume inMicrometres(Volume scan, double voxelSize) {
  scan.geometry.spacing.fill(voxelSize);
  scan.geometry.unit = "µm";
  return scan;
}

}  // namespace

Volume generateGrains(const Executor& executor, const Shape& shape, std::uint64_t seed) {
  const auto values = generating::drawTubes(executor, packGrains({shape, seed}), shape);
  return inMicrometres(generating::withNoise(executor, values, shape, 0.05F, seed), 8);
}

Volume generateCore(const Executor& executor, const Shape& shape, std::uint64_t seed) {
  const auto values = generating::drawTubes(executor, cementGrains({shape, seed}), shape);
  const Index first = executor.shards().slabOf(shape).voxels().begin;
  const float radius = 0.45F * static_cast<float>(std::min(shape[0], shape[1]));
  forEach(executor, values.size(), generating::CutCylinder{shape, first, radius, values.data()});
  return inMicrometres(generating::withNoise(executor, values, shape, 0.05F, seed), 12);
}

}  // namespace warplens
