// Hysteresis, and the steps around it.
#include <cstring>
#include <queue>
#include <unordered_set>

#include "compute/components/measure.hpp"
#include "compute/distance/distance.hpp"
#include "compute/distance/morphology.hpp"
#include "compute/distance/thickness.hpp"
#include "compute/filter/filter.hpp"
#include "compute/generate/generate.hpp"
#include "compute/hysteresis/hysteresis.hpp"
#include "compute/phases/phases.hpp"
#include "compute/split/split.hpp"
#include "compute/surface/surface.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

using MakeVolume = std::function<Volume(const Bench&)>;

Shape scanShape(const Bench& bench) {
  return {701, 900, bench.scaled(719)};
}

Volume porous(const Bench& bench) {
  return generatePorous(bench.executor, scanShape(bench), seed);
}

Volume noise(const Bench& bench) {
  return generateNoise(bench.executor, scanShape(bench), seed);
}

/// With 200 for 1.
template <class T>
Volume porousAs(const Bench& bench) {
  Volume volume = porous(bench);
  const HostValues values(bench.executor, volume.values);
  volume.values =
      tabulate(bench.executor, values.size(), [&](Index i) { return static_cast<T>(200 * values[i]); });
  return volume;
}

/// A segmentation beside its input, on the host.
struct Segmented {
  Shape shape;
  HostValues values;
  HostValues mask;
  HysteresisParameters parameters;

  template <class Visit>
  void forEachNeighbour(Index voxel, const Visit& visit) const {
    const Shape at = voxelAt(voxel, shape);
    for (Index axis = 0, step = 1; axis < 3; step *= shape.at(axis++)) {
      if (at.at(axis) > 0) visit(voxel - step);
      if (at.at(axis) + 1 < shape.at(axis)) visit(voxel + step);
    }
  }

  [[nodiscard]] bool isClassified(Index voxel) const {
    if (values[voxel] > parameters.high) return mask[voxel] == 255;
    return mask[voxel] == (values[voxel] < parameters.low ? 0 : 128);
  }

  /// If this holds everywhere, no foreground is missing.
  [[nodiscard]] bool isSettled(Index voxel) const {
    if (mask[voxel] == 255) return values[voxel] > parameters.low;
    bool settled = values[voxel] <= parameters.high;
    if (values[voxel] > parameters.low)
      forEachNeighbour(voxel, [&](Index next) { settled = settled && mask[next] == 0; });
    return settled;
  }

  [[nodiscard]] bool reachesStrongVoxel(Index voxel) const {
    std::unordered_set seen{voxel};
    for (std::queue<Index> front({voxel}); !front.empty(); front.pop()) {
      if (values[front.front()] > parameters.high) return true;
      forEachNeighbour(front.front(), [&](Index next) {
        if (mask[next] == 255 && seen.insert(next).second) front.push(next);
      });
    }
    return false;
  }

  /// That no foreground is spurious is tried on a thousand voxels.
  [[nodiscard]] bool isRight() const {
    if (parameters.mode == HysteresisMode::classify)
      return holdsForAll(mask.size(), [this](Index voxel) { return isClassified(voxel); });
    return holdsForAll(mask.size(), [this, step = divideUp(mask.size(), 1000)](Index voxel) {
      return isSettled(voxel) && (mask[voxel] == 0 || voxel % step != 0 || reachesStrongVoxel(voxel));
    });
  }
};

auto segmentingOf(const MakeVolume& make, const HysteresisParameters& parameters) {
  return [=](const Bench& bench) {
    const Executor& executor = bench.executor;
    const Volume volume = make(bench);
    return trialOf(
        volume.values.bytes().size() + volume.values.size(),
        [=] { return paintMask(executor, hysteresis(executor, volume, parameters)); },
        [=](const Array& mask) {
          return Segmented{volume.shape, {executor, volume.values}, {executor, mask}, parameters}.isRight();
        });
  };
}

bool haveSameBytes(const Array& a, const Array& b) {
  return a.bytes().size() == b.bytes().size() &&
         std::memcmp(a.bytes().data(), b.bytes().data(), a.bytes().size()) == 0;
}

/// A step on a volume and its foreground, whose answer the CPU back end must repeat. The tests hold that one
/// to independent references.
auto stepOn(const MakeVolume& make, const HysteresisParameters& parameters,
            Array (*step)(const Executor&, const Volume&, const Mask&)) {
  return [=](const Bench& bench) {
    const Executor& executor = bench.executor;
    const Volume volume = make(bench);
    const Mask mask = hysteresis(executor, volume, parameters).masks.foreground;
    return trialOf(
        0, [=] { return step(executor, volume, mask); },
        [=](const Array& answer) {
          const Executor host(Device::cpu);
          const auto copy = std::get<Volume>(toHost(executor, volume));
          return haveSameBytes(toHost(executor, answer),
                               step(host, copy, hysteresis(host, copy, parameters).masks.foreground));
        });
  };
}

Array vote(const Executor& executor, const Volume& volume, const Mask& /*mask*/) {
  return paintMask(executor, hysteresis(executor, volume, {0.55, 0.75, HysteresisMode::vote}));
}

Array tidy(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return Array(cleanUp(executor, mask, Connectivity::faces, {.minVoxels = 100, .fillHoles = true}).words);
}

Array objectSizes(const Executor& executor, const Volume& volume, const Mask& mask) {
  return measureObjects(executor, volume, labelComponents(executor, mask, Connectivity::faces))
      .find("voxels")
      ->values;
}

Array mesh(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return Array(extractSurface(executor, mask, {}, Connectivity::faces).triangles.as<std::uint32_t>());
}

Array median(const Executor& executor, const Volume& volume, const Mask& /*mask*/) {
  return medianFilter(executor, volume, 1).values;
}

Array gaussian(const Executor& executor, const Volume& volume, const Mask& /*mask*/) {
  return gaussianFilter(executor, volume, 1, false).values;
}

Array phaseBounds(const Executor& executor, const Volume& volume, const Mask& /*mask*/) {
  return Array(findPhases(executor, volume.values, {.k = 3}).deviceBounds);
}

constexpr Vector3 cubes{1, 1, 1};

Array distances(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return distanceMap(executor, mask, cubes);
}

Array opened(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return Array(morph(executor, mask, cubes, Morphology::open, 5).words);
}

Array thickness(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return localThickness(executor, mask, cubes);
}

Array labelsOfRuns(const Executor& executor, const Basins& basins) {
  return Array(split(executor, basins, 1).ofRun.bytes.as<std::uint32_t>());
}

Array grains(const Executor& executor, const Volume& /*volume*/, const Mask& mask) {
  return labelsOfRuns(executor, findBasins(executor, mask, cubes, Connectivity::faces));
}

Trial newDepth(const Bench& bench) {
  const Executor& executor = bench.executor;
  const Mask mask = hysteresis(executor, porous(bench), {0.55, 0.55}).masks.foreground;
  const Basins basins = findBasins(executor, mask, cubes, Connectivity::faces);
  return trialOf(
      0, [=] { return labelsOfRuns(executor, basins); },
      [=](const Array& answer) {
        const Mask copy{mask.shape, toHost(executor, Array(mask.words)).bytes().as<segmenting::Word>()};
        return haveSameBytes(toHost(executor, answer), grains(Executor(Device::cpu), {}, copy));
      });
}

}  // namespace

Workloads volumeWorkloads() {
  const HysteresisParameters foam{0.55, 0.75};
  const HysteresisParameters solid{0.55, 0.55};
  return {{"classify", segmentingOf(noise, {0.25, 0.75, HysteresisMode::classify})},
          {"hysteresis-porous", segmentingOf(porous, foam)},
          {"hysteresis-noise", segmentingOf(noise, {0.25, 0.75})},
          {"hysteresis-critical", segmentingOf(noise, {0.688, 0.9999})},
          {"hysteresis-full", segmentingOf(noise, {-1, 0.9999})},
          {"hysteresis-uint8", segmentingOf(porousAs<std::uint8_t>, {110, 150})},
          {"hysteresis-uint16", segmentingOf(porousAs<std::uint16_t>, {110, 150})},
          {"distance", stepOn(porous, solid, distances)},
          {"morph", stepOn(porous, solid, opened)},
          {"thickness", stepOn(porous, solid, thickness)},
          {"split", stepOn(porous, solid, grains)},
          {"split-depth", newDepth},
          {"volume-vote", stepOn(porous, foam, vote)},
          {"volume-clean-up", stepOn(porous, foam, tidy)},
          {"volume-objects", stepOn(porous, foam, objectSizes)},
          {"volume-many-objects", stepOn(noise, {0.75, 0.75}, objectSizes)},
          {"volume-surface", stepOn(porous, foam, mesh)},
          {"volume-median", stepOn(porous, foam, median)},
          {"volume-median-uint16", stepOn(porousAs<std::uint16_t>, {110, 150}, median)},
          {"volume-gaussian", stepOn(porous, foam, gaussian)},
          {"volume-gaussian-uint16", stepOn(porousAs<std::uint16_t>, {110, 150}, gaussian)},
          {"volume-kmeans", stepOn(porous, foam, phaseBounds)}};
}

}  // namespace warplens::bench
