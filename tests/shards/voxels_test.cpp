#include <gmock/gmock.h>

#include "app/io/meshes/smooth_mesh.hpp"
#include "compute/components/labels.hpp"
#include "compute/core/host_memory.hpp"
#include "compute/display/reduced.hpp"
#include "compute/display/slice.hpp"
#include "compute/distance/distance.hpp"
#include "compute/distance/morphology.hpp"
#include "compute/distance/thickness.hpp"
#include "compute/filter/filter.hpp"
#include "compute/regions/draw.hpp"
#include "compute/regions/envelope.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/gathering.hpp"
#include "compute/surface/surface.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

/// Some have fewer slices than there are shards, and one has lines long enough for several landmarks.
constexpr std::array<Shape, 7> slabShapes{
    {{1, 1, 1}, {1, 1, 150}, {1, 20, 20}, {37, 1, 20}, {70, 9, 1}, {65, 5, 4}, {19, 13, 45}}};

/// It gathers what must be the same on every rank, and for any number of them.
class Record {
 public:
  explicit Record(const Executor& executor) : executor_(&executor) {}

  [[nodiscard]] const std::vector<std::string>& entries() const { return entries_; }

  void add(const Array& sharded) { entries_.push_back(bytesOf(*executor_, sharded)); }

  void add(const Mask& mask) {
    EXPECT_EQ(mask.words.size(), Mask::wordsFor(*executor_, mask.shape));
    entries_.push_back(bytesOf(*executor_, mask));
  }

  void add(const Volume& volume) {
    EXPECT_EQ(volume.values.size(), executor_->shards().slabOf(volume.shape).voxels().size());
    add(volume.values);
  }

  void add(const Surface& surface) {
    add(Array(surface.vertices.as<float>()));
    add(Array(surface.triangles.as<std::uint32_t>()));
    addWhole(enclosedVolume(*executor_, surface));
  }

  void addWhole(const auto& value) {
    const packing::Bytes bytes = packing::pack(value);
    entries_.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }

 private:
  const Executor* executor_;
  std::vector<std::string> entries_;
};

class Voxels : public BackendTest {
 protected:
  using Work = std::function<void(const Executor&, const Volume&, const Mask&, Record&)>;

  /// It has a shaded sample with pores, and noise.
  static Doubles scanOf(const Shape& shape) {
    Doubles values = uniformReals<double>(voxelCount(shape), 0, 12, 1);
    for (Index i = 0; i < std::ssize(values); ++i) {
      const auto [x, y, z] = voxelAt(i, shape);
      if ((x / 9 + y / 7 + z / 11) % 3 != 1) values[i] += static_cast<double>(100 + x + (z >> 1));
    }
    return values;
  }

  /// Gives the work a scan of each shape, as bytes and as floats with gaps, and a mask of its sample.
  void expectSameInShards(const Work& work) const {
    for (const Shape& shape : slabShapes) {
      SCOPED_TRACE(testing::PrintToString(shape));
      const Doubles values = scanOf(shape);
      Flags bytes(values.size());
      Flags bright(values.size());
      std::vector<float> floats(values.size());
      for (std::size_t i = 0; i < values.size(); ++i) {
        bytes[i] = static_cast<std::uint8_t>(values[i]);
        bright[i] = values[i] > 11.8 ? 1 : 0;
        floats[i] = static_cast<float>(i % 53 == 7 ? notANumber : values[i]);
      }
      const Mask mask = toMask(executor(), shape, bright);
      expectSameInShards({shape, array(bytes, {.slope = -2, .intercept = 600})}, mask, work);
      expectSameInShards({shape, array(floats), {.spacing = {0.7, 1.3, 0.4}}}, mask, work);
    }
  }

  void expectSameInShards(const Volume& volume, const Mask& mask, const Work& work) const {
    Record expected(executor());
    work(executor(), volume, mask, expected);
    inShards(executor(), [&](const Executor& rank) {
      Record found(rank);
      work(rank, shardOf(rank, volume), shardOf(rank, mask), found);
      ASSERT_EQ(found.entries().size(), expected.entries().size());
      for (std::size_t i = 0; i < found.entries().size(); ++i)
        EXPECT_TRUE(found.entries()[i] == expected.entries()[i]) << "entry " << i;
    });
  }

  /// Its slabs are not those of the whole.
  static Box innerBox(const Shape& shape) {
    return {{shape[0] / 4, shape[1] / 3, shape[2] / 2},
            {divideUp(shape[0], 2), divideUp(shape[1], 2), divideUp(shape[2], 3)}};
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Voxels);

TEST_P(Voxels, CropsMoveToTheirOwnSlabsAndBack) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    const Box box = innerBox(volume.shape);
    const Volume part = crop(rank, volume, box);
    const Mask partOfMask = reframe(rank, mask, volume.box(), box);
    record.add(part);
    record.add(uncrop(rank, part, 7));
    record.add(partOfMask);
    record.add(reframe(rank, partOfMask, box, volume.box()));
    record.add(valuesWithin(rank, part.values, partOfMask));
    record.add(nonZero(rank, part));
    for (const Volume& measured : {volume, part})
      record.addWhole(rank.download(valuesAlong(rank, measured, {-1, -0.3, -2}, toVector(volume.shape), 97)));
  });
}

TEST_P(Voxels, FiltersReachAcrossSeams) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& /*mask*/, Record& record) {
    for (const int radius : {1, 2}) record.add(medianFilter(rank, volume, radius));
    record.add(gaussianFilter(rank, volume, 0.8, false));
    record.add(gaussianFilter(rank, volume, 5, true));
    for (const double radius : {1, 4, 30, 1000}) record.add(subtractBackground(rank, volume, radius));
  });
}

TEST_P(Voxels, NoiseAndShadingAreEstimatedFromAllSlabs) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& /*mask*/, Record& record) {
    record.add(denoise(rank, volume));
    record.add(flatten(rank, volume));
  });
}

TEST_P(Voxels, DistancesAndBallsSpanSlabs) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    const Vector3& spacing = volume.geometry.spacing;
    const Mask corner = drawSolid(rank, volume, {.kind = Solid::Kind::box, .box = {{}, {1, 1, 1}}});
    const Mask foreground = without(rank, mask, corner);
    const Mask region = either(
        rank, corner, drawSolid(rank, volume, {.kind = Solid::Kind::box, .box = innerBox(mask.shape)}));
    record.add(distanceMap(rank, inverse(rank, corner), spacing));
    record.add(distanceMap(rank, foreground, spacing, region));
    record.add(localThickness(rank, foreground, spacing));
    record.add(localThickness(rank, foreground, spacing, region));
    for (const double radius : {1.5, 4.0, 40.0}) {
      record.add(morph(rank, mask, spacing, Morphology::open, radius));
      record.add(morph(rank, corner, spacing, Morphology::dilate, radius));
    }
    record.add(closeInAir(rank, mask, spacing, 5));
    record.add(envelopeOf(rank, mask, spacing, 2, true));
  });
}

TEST_P(Voxels, ALackOfMemoryOnTheGatheringRankSaysWhatToDo) {
  inShards(executor(), [](const Executor& rank) {
    const auto work = [&] {
      if (rank.shards().isFirst()) requireHostMemory(hostMemory());
    };
    EXPECT_THAT([&] { runGathered(rank.shards(), "crop it", work); },
                testing::ThrowsMessage<OutOfMemory>("crop it"));
  });
}

TEST_P(Voxels, ShapesAreDrawnOnEachSlab) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    const auto loopAt = [](double z, double side) {
      return Stroke{.tool = Stroke::Tool::loop,
                    .effect = Stroke::Effect::keep,
                    .sliceAxis = 2,
                    .points = {{-1, -1, z}, {side, -1, z}, {-1, side, z}}};
    };
    const Stroke brush{.radius = 2.5, .points = {{0, 0, 0}, toVector(volume.shape)}};
    const Volume part = crop(rank, volume, innerBox(volume.shape));
    record.add(drawSolid(rank, part, {.kind = Solid::Kind::ball, .center = {5, 5, 20}, .radius = 15}));
    record.add(drawStrokes(rank, volume, mask, std::array{brush, loopAt(3, 9)}));
    record.add(joinOutlines(rank, volume, std::array{loopAt(0, 5), loopAt(31, 20)}));
  });
}

TEST_P(Voxels, ASurfaceKeepsItsOrderAndItsNumbers) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    record.add(extractSurface(rank, mask, volume.geometry, Connectivity::faces));
    const Mask inner = drawSolid(rank, volume, {.kind = Solid::Kind::box, .box = innerBox(mask.shape)});
    const Surface surface = extractSurface(rank, inner, volume.geometry, Connectivity::corners);
    record.add(surface);
    record.add(io::smoothMesh(rank, surface, 5, 0.6));
  });
}

TEST_P(Voxels, PhasesAreThoseOfAllSlabs) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& /*mask*/, Record& record) {
    const Phases phases = findPhases(rank, volume.values, {.k = voxelCount(volume.shape) > 1 ? 4 : 1});
    record.addWhole(std::tuple(phases.centers, phases.sizes, phases.inertia, phases.missing));
    record.add(paintPhases(rank, volume.values, phases));
  });
}

TEST_P(Voxels, EveryRankGetsTheWholeOfASliceOrAProjection) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    const Volume part = crop(rank, volume, innerBox(volume.shape));
    const Labeling objects =
        labelComponents(rank, reframe(rank, mask, volume.box(), part.box()), Connectivity::faces);
    const Index rows = rank.shards().evenly(objects.count).own().size();
    const Overlay overlay{part, paintObjects(rank, objects, rows, {}, {}, {5})};
    for (const SlicePlane plane : {SlicePlane{0, 1}, SlicePlane{0, 2}, SlicePlane{2, 1}}) {
      for (const Projection projection : {Projection::none, Projection::maximum, Projection::minimum}) {
        const Cut cut = makeCut(rank, part, plane, volume.shape.at(plane.normal()) / 2, projection);
        const PaintedSlice painted = paintsOn(rank, cut, overlay);
        record.addWhole(std::tuple(rank.download(cut.depths), painted.paints, painted.labels));
        record.addWhole(std::tuple(valuesOn(rank, cut, volume, part), valuesOn(rank, cut, part, part)));
      }
    }
    const Ray ray{toVector(part.box().first), {0.1, 0.1, 1}};
    record.addWhole(firstHit(rank, overlay, ray, {1, 2, 3, 4, 5}).value_or(Shape{-1, -1, -1}));
  });
}

TEST_P(Voxels, ACellOfTheReducedCopyMaySpanSeveralSlabs) {
  expectSameInShards([](const Executor& rank, const Volume& volume, const Mask& mask, Record& record) {
    const Overlay overlay{volume, PaintedValues{{1, 600}}, mask};
    Opacities opacities{};
    for (std::size_t paint = 0; paint < opacities.size(); ++paint) opacities.at(paint) = paint % 4 * 85;
    for (const Index mostCells : {1, 7, 300, 100'000}) {
      const CellLayout cells = chooseCells(volume, mostCells);
      const CellPaints painted = reducePaints(rank, overlay, cells, opacities, mostCells == 300);
      record.addWhole(std::tuple(painted.paints, painted.opacities));
      record.addWhole(reduceValues(rank, volume, cells, 3, 0.1));
    }
  });
}

}  // namespace
}  // namespace warplens::test
