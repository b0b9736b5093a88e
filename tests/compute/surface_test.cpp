#include "compute/surface/surface.hpp"

#include <numbers>
#include <set>

#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(Meshing);

struct HostMesh {
  std::vector<Surface::Vertex> vertices;
  std::vector<Surface::Triangle> triangles;

  HostMesh(const Executor& executor, const Shape& shape, const Flags& flags, const Geometry& geometry = {},
           Connectivity connectivity = Connectivity::faces) {
    const Surface surface = extractSurface(executor, toMask(executor, shape, flags), geometry, connectivity);
    vertices = executor.download(surface.vertices);
    triangles = executor.download(surface.triangles);
  }

  /// Each edge is walked once each way.
  [[nodiscard]] bool isClosed() const {
    std::set<std::pair<unsigned, unsigned>> edges;
    for (const auto& [a, b, c] : triangles) edges.insert({{a, b}, {b, c}, {c, a}});
    return edges.size() == 3 * triangles.size() &&
           std::ranges::all_of(edges, [&](auto edge) { return edges.contains({edge.second, edge.first}); });
  }

  /// Negative if the triangles face inward.
  [[nodiscard]] double volume() const {
    double sum = 0;
    for (const Surface::Triangle& triangle : triangles) {
      const auto at = [&](int corner, int axis) {
        return double{vertices[triangle.at(corner)].at(axis % 3)};
      };
      for (int axis = 0; axis < 3; ++axis)
        sum += at(0, axis) * (at(1, axis + 1) * at(2, axis + 2) - at(1, axis + 2) * at(2, axis + 1));
    }
    return sum / 6;
  }
};

/// Midway between each voxel of the mask and each of its six neighbours that is not.
std::multiset<Surface::Vertex> faceMiddles(const Shape& shape, const Flags& flags) {
  std::multiset<Surface::Vertex> middles;
  for (Index voxel = 0; voxel < std::ssize(flags); ++voxel) {
    for (int side = 0; side < 6 && flags[voxel] != 0; ++side) {
      Shape other = indicesOf(voxel, shape);
      Surface::Vertex middle{static_cast<float>(other[0]), static_cast<float>(other[1]),
                             static_cast<float>(other[2])};
      const Index along = other.at(side / 2) += side % 2 == 0 ? -1 : 1;
      middle.at(side / 2) += side % 2 == 0 ? -0.5F : 0.5F;
      if (along < 0 || along == shape.at(side / 2) || flags[voxelOf(other, shape)] == 0)
        middles.insert(middle);
    }
  }
  return middles;
}

TEST_P(Meshing, IsClosedAndPassesBetweenTheVoxels) {
  for (const Shape& shape : {Shape{1, 1, 1}, {63, 4, 3}, {64, 4, 3}, {130, 5, 1}, {1, 9, 9}, {21, 19, 17}}) {
    const Flags flags = randomFlags(shape, 0.5);
    for (const Connectivity connectivity : {Connectivity::faces, Connectivity::corners}) {
      const HostMesh mesh(executor(), shape, flags, {}, connectivity);
      EXPECT_TRUE(mesh.isClosed()) << formatShape(shape);
      EXPECT_EQ(std::multiset(mesh.vertices.begin(), mesh.vertices.end()), faceMiddles(shape, flags));
    }
  }
}

TEST_P(Meshing, EnclosesABallsVolumeAlsoInAMirroredWorld) {
  constexpr Shape shape{33, 33, 33};
  Flags flags(voxelCount(shape));
  for (Index voxel = 0; voxel < std::ssize(flags); ++voxel) {
    const Vector3 at = toVector(indicesOf(voxel, shape));
    flags[voxel] = std::hypot(at[0] - 16, at[1] - 16, at[2] - 16) < 14.2 ? 1 : 0;
  }
  const double ball = 4 * std::numbers::pi / 3 * std::pow(14.2, 3);
  EXPECT_NEAR(HostMesh(executor(), shape, flags).volume(), ball, ball / 100);

  const HostMesh mirrored(
      executor(), shape, flags,
      {.spacing = {2, 1, 3}, .origin = {100, 0, 0}, .direction = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}});
  EXPECT_NEAR(mirrored.volume(), 6 * ball, 6 * ball / 100);
  EXPECT_EQ(std::ranges::max(mirrored.vertices)[0], 100 - 2 * 1.5);
}

TEST_P(Meshing, MeasuresTheVolumeThatItEncloses) {
  for (const Shape& shape : {Shape{1, 1, 1}, {64, 4, 3}, {70, 61, 53}}) {
    const Flags flags = randomFlags(shape, 0.6);
    const Surface surface =
        extractSurface(executor(), toMask(executor(), shape, flags), {}, Connectivity::faces);
    EXPECT_DOUBLE_EQ(enclosedVolume(executor(), surface), HostMesh(executor(), shape, flags).volume());
  }
}

TEST_P(Meshing, JoinsVoxelsThatShareAnEdgeOnlyIfTheyTouch) {
  // Euler's V - E + F is 2 for each sphere.
  const auto spheres = [&](Connectivity connectivity) {
    const HostMesh mesh(executor(), {2, 2, 1}, {1, 0, 0, 1}, {}, connectivity);
    return (std::ssize(mesh.vertices) - std::ssize(mesh.triangles) / 2) / 2;
  };
  EXPECT_EQ(spheres(Connectivity::faces), 2);
  EXPECT_EQ(spheres(Connectivity::edges), 1);
}

}  // namespace
}  // namespace warplens::test
