#include "app/io/meshes/smooth_mesh.hpp"

#include <set>

#include "compute/surface/surface.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

class MeshSmoothing : public testing::Test {
 protected:
  static constexpr Shape shape{44, 44, 44};
  static constexpr double radius = 18;

  static double fromMiddle(const Vector3& at) { return std::hypot(at[0] - 21.5, at[1] - 21.5, at[2] - 21.5); }

  template <class IsInside>
  [[nodiscard]] Surface surfaceOf(IsInside isInside, const Geometry& geometry = {}) const {
    Flags flags(voxelCount(shape));
    for (Index i = 0; i < std::ssize(flags); ++i) flags[i] = isInside(toVector(voxelAt(i, shape)));
    return extractSurface(executor, toMask(executor, shape, flags), geometry, Connectivity::faces);
  }

  [[nodiscard]] Surface ball(const Geometry& geometry = {}) const {
    return surfaceOf([](const Vector3& at) { return fromMiddle(at) < radius; }, geometry);
  }

  [[nodiscard]] Surface noise(double share) const {
    const Doubles luck = uniformReals<double>(voxelCount(shape), 0, 1, 1);
    return surfaceOf([&, next = 0](const Vector3& at) mutable { return luck[next++] < share && at[2] < 10; });
  }

  /// Each edge is walked once each way.
  [[nodiscard]] bool isClosed(const Surface& surface) const {
    std::set<std::pair<unsigned, unsigned>> edges;
    for (const auto& [a, b, c] : executor.download(surface.triangles)) edges.insert({{a, b}, {b, c}, {c, a}});
    return std::ssize(edges) == 3 * surface.triangles.size() &&
           std::ranges::all_of(edges, [&](auto edge) { return edges.contains({edge.second, edge.first}); });
  }

  /// Euler's number, which changes if a part or a tunnel is lost.
  static Index eulerNumber(const Surface& surface) {
    return surface.vertices.size() - surface.triangles.size() / 2;
  }

  [[nodiscard]] double roughness(const Surface& surface) const {
    double sum = 0;
    for (const auto& [x, y, z] : executor.download(surface.vertices))
      sum += std::pow(fromMiddle({x, y, z}) - radius, 2);
    return std::sqrt(sum / static_cast<double>(surface.vertices.size()));
  }

  [[nodiscard]] double volumeRatio(const Surface& after, const Surface& before) const {
    return enclosedVolume(executor, after) / enclosedVolume(executor, before);
  }

  Executor executor{Device::cpu};
};

TEST_F(MeshSmoothing, RoundsABallAndKeepsItsVolume) {
  const Surface rough = ball({.anatomical = true});
  const Surface smooth = io::smoothMesh(executor, rough, 20, 1);
  EXPECT_LT(roughness(smooth), 0.6 * roughness(rough));
  EXPECT_NEAR(volumeRatio(smooth, rough), 1, 0.005);
  EXPECT_EQ(executor.download(smooth.triangles), executor.download(rough.triangles));
  EXPECT_TRUE(smooth.anatomical);

  const Surface light = io::smoothMesh(executor, rough, 20, 0.25);
  EXPECT_LE(std::abs(light.triangles.size() - rough.triangles.size() / 4), 4);
  EXPECT_NEAR(volumeRatio(light, smooth), 1, 1e-5);
  EXPECT_LT(roughness(light), roughness(rough));
  EXPECT_TRUE(isClosed(light));
}

TEST_F(MeshSmoothing, KeepsTheVolumeWithAnyNumberOfIterations) {
  const Surface rough = ball();
  testing::internal::CaptureStderr();
  for (const int iterations : {1, 2, 3, 4, 5, 10, 50, 200, 1000})
    EXPECT_NEAR(volumeRatio(io::smoothMesh(executor, rough, iterations, 1), rough), 1, 0.02) << iterations;
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(MeshSmoothing, MeasuresAndSmoothsFarFromTheOrigin) {
  const Surface far = ball({.spacing = {1, 2, 3}, .origin = {1e5, -2e5, 3e5}});
  EXPECT_NEAR(volumeRatio(far, ball()), 6, 1e-9);
  EXPECT_NEAR(volumeRatio(io::smoothMesh(executor, far, 20, 0.5), far), 1, 0.01);
  const Surface voxel = surfaceOf([](const Vector3& at) { return at == Vector3{3, 4, 5}; });
  EXPECT_DOUBLE_EQ(enclosedVolume(executor, voxel), 1.0 / 6);
}

TEST_F(MeshSmoothing, LosesNoPartOrTunnelOfNoise) {
  for (const double share : {0.02, 0.2, 0.5, 0.95}) {
    const Surface rough = noise(share);
    EXPECT_GT(volumeRatio(io::smoothMesh(executor, rough, 20, 1), rough), 0.5) << share;
    for (const int iterations : {0, 20}) {
      const Surface light = io::smoothMesh(executor, rough, iterations, 0.1);
      EXPECT_TRUE(isClosed(light)) << share;
      EXPECT_EQ(eulerNumber(light), eulerNumber(rough)) << share;
      EXPECT_LT(light.triangles.size(), rough.triangles.size()) << share;
    }
  }
}

TEST_F(MeshSmoothing, ChangesNothingUnlessAsked) {
  const Surface rough = ball();
  EXPECT_EQ(io::smoothMesh(executor, rough, 0, 1).vertices.data(), rough.vertices.data());
  EXPECT_EQ(io::smoothMesh(executor, noise(0), 20, 0.5).triangles.size(), 0);
  EXPECT_EQ(enclosedVolume(executor, noise(0)), 0);
}

TEST_F(MeshSmoothing, RefusesTooManyTriangles) {
  const Surface huge{.triangles = {nullptr, io::mostSmoothedTriangles + 1, Device::cpu}};
  EXPECT_THAT(errorOf([&] { return io::smoothMesh(executor, huge, 1, 1); }), mentions("at most 50,000,000"));
}

TEST_F(MeshSmoothing, StopsMidway) {
  const Surface rough = noise(0.5);
  for (const int iterations : {0, 20000}) {
    std::stop_source stop;
    int reports = 0;
    const Executor watched =
        executor.watched(stop.get_token(), [&](std::string_view /*stage*/, double /*done*/) {
          if (++reports == 2) stop.request_stop();
        });
    EXPECT_THROW(io::smoothMesh(watched, rough, iterations, 0.1), Cancelled);
  }
}

}  // namespace
}  // namespace warplens::test
