#include "compute/backend/loops.hpp"
#include "compute/generate/generate.hpp"
#include "compute/generate/tubes.hpp"

namespace warplens {
namespace {

using generating::Tube;

/// Where a vessel has got to, in a unit cube.
struct Tip {
  Vector3 position;
  Vector3 heading;
  int generation = 0;
};

/// Turns at random, and back toward the middle, so that the tree stays inside.
Vector3 turn(const Tip& tip, double amount, const Random& random, std::uint64_t& draws) {
  Vector3 heading{};
  for (int axis = 0; axis < 3; ++axis) {
    const double inward = 12 * std::pow(0.5 - tip.position[axis], 3);
    heading[axis] = tip.heading[axis] + amount * random[draws++].normal() + inward;
  }
  const double length = std::hypot(heading[0], heading[1], heading[2]);
  for (double& part : heading) part /= length;
  return heading;
}

std::vector<Tube> growTree(const Shape& shape, const Random& random) {
  constexpr int generations = 8;
  constexpr int tubesPerBranch = 4;
  const auto inVoxels = [&](Vector3 position) {
    for (int axis = 0; axis < 3; ++axis) position[axis] *= static_cast<double>(shape[axis]);
    return position;
  };
  const double trunkRadius = 0.045 * std::cbrt(static_cast<double>(voxelCount(shape)));

  std::vector<Tube> tubes;
  std::uint64_t draws = 0;
  for (std::vector<Tip> tips{{{0.5, 0.5, 0.1}, {0, 0, 1}}}; !tips.empty();) {
    Tip tip = tips.back();
    tips.pop_back();
    for (int piece = 0; piece < tubesPerBranch; ++piece) {
      const Vector3 from = inVoxels(tip.position);
      const bool forks = piece == 0 && tip.generation > 0;
      tip.heading = turn(tip, forks ? 0.7 : 0.15, random, draws);
      for (int axis = 0; axis < 3; ++axis)
        tip.position[axis] += 0.06 * std::pow(0.92, tip.generation) * tip.heading[axis];
      tubes.push_back({from, inVoxels(tip.position),
                       std::max(1.0, trunkRadius * std::pow(0.8, tip.generation)),
                       std::pow(0.9, tip.generation)});
    }
    if (++tip.generation < generations) tips.insert(tips.end(), 2, tip);
  }
  return tubes;
}

}  // namespace

Volume generateNoise(const Executor& executor, const Shape& shape, std::uint64_t seed) {
  executor.report("Generating", 0, 1);
  const Range own = executor.shards().slabOf(shape).voxels();
  const auto values = executor.allocate<float>(own.size());
  forEach(executor, values.size(), generating::Uniform{{{seed}, own.begin}, values.data()});
  return {.shape = shape, .values = Array(values)};
}

Volume generatePorous(const Executor& executor, const Shape& shape, std::uint64_t seed) {
  executor.report("Generating", 0, 1);
  const Range own = executor.shards().slabOf(shape).voxels();
  const auto values = executor.allocate<float>(own.size());
  forEach(executor, values.size(), generating::Porous{{{seed}, own.begin}, shape, values.data()});
  return {.shape = shape, .values = Array(values)};
}

Volume generateVessels(const Executor& executor, const Shape& shape, std::uint64_t seed) {
  const auto values = generating::drawTubes(executor, growTree(shape, Random{seed, 1}), shape);
  return generating::withNoise(executor, values, shape, 0.08F, seed);
}

}  // namespace warplens
