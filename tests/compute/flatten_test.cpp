#include "compute/filter/filter.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

/// A porous core along z, blurred and noisy, in which air is 0 and the rim 1.
struct CorePhantom {
  static constexpr Shape shape{112, 112, 32};

  double porosity = 0.2;
  /// How much darker the middle is.
  double cupping = 0.5;
  /// Of the radius, in the brightness.
  double power = 2;
  /// These two are in half widths of the scan.
  std::array<double, 2> radii{0.9, 0.9};
  double offCentre = 0;
  double gradientAlongZ = 0;
  double noise = 0.1;

  /// It is 1 on the rim.
  [[nodiscard]] double radiusAt(Index voxel) const {
    const auto [x, y, z] = toVector(indicesOf(voxel, shape));
    return std::hypot((x / 56 - 1 - offCentre) / radii[0], (y / 56 - 1) / radii[1]);
  }

  [[nodiscard]] Flags pores() const {
    Flags flags(voxelCount(shape));
    const Indices middles = uniformIntegers<Index>(1000, 0, voxelCount(shape) - 1, 1);
    const Box whole{{}, shape};
    for (Index pore = 0, voxels = 0; static_cast<double>(voxels) < porosity * voxelCount(shape); ++pore) {
      const Index radius = std::array{4, 6, 4, 10}.at(pore % 4);
      const Shape middle = whole.at(middles.at(pore));
      const Box around{{-radius, -radius, -radius}, {2 * radius + 1, 2 * radius + 1, 2 * radius + 1}};
      for (Index i = 0; i < voxelCount(around.shape); ++i) {
        const auto [x, y, z] = around.at(i);
        const Shape voxel{middle[0] + x, middle[1] + y, middle[2] + z};
        if (x * x + y * y + z * z < radius * radius && whole.contains(voxel))
          voxels += 1 - std::exchange(flags[whole.placeOf(voxel)], 1);
      }
    }
    return flags;
  }

  [[nodiscard]] Doubles values() const {
    const Flags empty = pores();
    Doubles sharp(empty.size());
    for (Index voxel = 0; voxel < std::ssize(sharp); ++voxel) {
      const double height = toVector(indicesOf(voxel, shape))[2] / shape[2] - 0.5;
      if (const double radius = radiusAt(voxel); radius < 1 && empty[voxel] == 0)
        sharp[voxel] = (1 - cupping * (1 - std::pow(radius, power))) * (1 + gradientAlongZ * height);
    }
    Doubles scan =
        hostValues(gaussianFilter(Executor(Device::cpu), {shape, hostArray(sharp)}, 0.8, true).values);
    std::ranges::transform(scan, sample<double>(std::ssize(scan), std::normal_distribution(0.0, noise), 2),
                           scan.begin(), std::plus{});
    return scan;
  }
};

double medianOf(Doubles values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

class Flatten : public BackendTest {
 protected:
  template <class T>
  [[nodiscard]] Volume scanOf(const CorePhantom& core, double air, double contrast,
                              Rescale rescale = {}) const {
    std::vector<T> stored;
    for (const double value : core.values()) stored.push_back(static_cast<T>(air + contrast * value));
    return {CorePhantom::shape, array(stored, rescale)};
  }

  void expectPorosity(const CorePhantom& core, const Volume& scan) const {
    const Volume flat = flatten(executor(), denoise(executor(), scan));
    EXPECT_EQ(flat.values.type(), scan.values.type());
    const Doubles values = valuesOf(flat.values);
    const Flags pores = core.pores();
    Doubles air;
    Doubles solid;
    Doubles inside;
    Doubles middle;
    for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
      const double radius = core.radiusAt(voxel);
      (radius < 1 && pores[voxel] == 0 ? solid : air).push_back(values[voxel]);
      if (radius < 1) inside.push_back(values[voxel]);
      if (radius < 0.3 && pores[voxel] == 0) middle.push_back(values[voxel]);
    }
    const double contrast = medianOf(solid) - medianOf(air);
    const auto shareBelow = [threshold = medianOf(air) + contrast / 2](const Doubles& part) {
      return static_cast<double>(
                 std::ranges::count_if(part, [&](double value) { return value < threshold; })) /
             static_cast<double>(part.size());
    };
    EXPECT_NEAR(shareBelow(inside),
                1 - static_cast<double>(solid.size()) / static_cast<double>(inside.size()), 0.01);
    EXPECT_GT(shareBelow(air), 0.96);
    EXPECT_NEAR(medianOf(middle), medianOf(solid), 0.03 * contrast);
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Flatten);

TEST_P(Flatten, LetsOneThresholdGiveTheCoresPorosity) {
  const CorePhantom parabolic{.porosity = 0.3};
  expectPorosity(parabolic, scanOf<std::uint8_t>(parabolic, 80, 110));
  const CorePhantom steep{.power = 8};
  expectPorosity(steep, scanOf<std::uint16_t>(steep, 20'000, 9000));
  const CorePhantom mild{.porosity = 0.1, .cupping = 0.25, .gradientAlongZ = 0.3};
  expectPorosity(mild, scanOf<float>(mild, -5, 0.01));
}

TEST_P(Flatten, TakesASampleOfAnyOutline) {
  const CorePhantom oval{.power = 6, .radii = {0.55, 0.85}, .offCentre = 0.3};
  expectPorosity(oval, scanOf<std::int16_t>(oval, 100, -2000, {-0.5, 3}));
  const CorePhantom filling{.porosity = 0.1, .radii = {1.42, 1.42}, .gradientAlongZ = 0.4};
  expectPorosity(filling, scanOf<float>(filling, 100, 50));
}

TEST_P(Flatten, LeavesAnEvenScanNearlyAsItIs) {
  Doubles values = CorePhantom{.cupping = 0}.values();
  // A grain of another material, and voxels that are not finite.
  const Box grain{{30, 40, 5}, {20, 20, 20}};
  for (Index i = 0; i < voxelCount(grain.shape); ++i) values[voxelOf(grain.at(i), CorePhantom::shape)] *= 1.5;
  values[200'000] = infinity;
  for (std::size_t i = 0; i < values.size(); i += 101) values[i] = notANumber;
  EXPECT_THAT(valuesOf(flatten(executor(), {CorePhantom::shape, array(values)}).values),
              testing::Pointwise(testing::NanSensitiveDoubleNear(0.08), values));
  for (const Doubles& plain : {Doubles{5}, Doubles(60, 5), Doubles(60, notANumber)}) {
    EXPECT_THAT(valuesOf(flatten(executor(), {{std::ssize(plain), 1, 1}, array(plain)}).values),
                testing::Pointwise(testing::NanSensitiveDoubleEq(), plain));
  }
}

TEST_P(Flatten, ShiftsASliceOfOneMaterial) {
  constexpr Shape shape{150, 1, 120};
  Doubles values = sample<double>(voxelCount(shape), std::normal_distribution(0.0, 1.0), 3);
  for (Index voxel = 0; voxel < std::ssize(values); ++voxel) {
    const auto [x, y, z] = toVector(indicesOf(voxel, shape));
    values[voxel] += std::pow(std::hypot(x - 60, z - 60) / 15, 2);
  }
  const Doubles flat = valuesOf(flatten(executor(), {shape, array(values)}).values);
  EXPECT_THAT(flat, testing::Each(testing::DoubleNear(medianOf(flat), 5)));
  EXPECT_EQ(flat, hostValues(flatten(Executor(Device::cpu), {shape, hostArray(values)}).values));
}

}  // namespace
}  // namespace warplens::test
