#include <numbers>
#include <numeric>

#include "compute/components/measure.hpp"
#include "compute/filter/filter.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Components : public BackendTest {
 protected:
  [[nodiscard]] Labeling label(const Shape& shape, const Flags& flags,
                               Connectivity connectivity = Connectivity::faces) const {
    return labelComponents(executor(), toMask(executor(), shape, flags), connectivity);
  }

  [[nodiscard]] std::map<std::string, Doubles> measure(const Volume& volume, const Flags& flags) const {
    std::map<std::string, Doubles> columns;
    for (const Column& column : measureObjects(executor(), volume, label(volume.shape, flags)).columns)
      columns[column.name] = valuesOf(column.values);
    return columns;
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Components);

TEST_P(Components, AreNumberedByTheirFirstVoxel) {
  for (const Shape& shape : awkwardShapes) {
    for (const Connectivity connectivity : everyConnectivity) {
      for (const double share : {0.0, 0.1, 0.31, 0.7, 1.0}) {
        const Flags flags = randomFlags(shape, share);
        Doubles expected(flags.size());
        double count = 0;
        for (const Indices& voxels : floodComponents(flags, shape, connectivity)) {
          ++count;
          for (const Index voxel : voxels) expected[voxel] = count;
        }
        const Labeling found = label(shape, flags, connectivity);
        EXPECT_EQ(found.count, count);
        EXPECT_EQ(valuesOf(paintLabels(executor(), found)), expected) << formatShape(shape) << ", " << share;
      }
    }
  }
}

TEST_P(Components, GiveAMaskOfJustTheSelectedOnes) {
  constexpr Shape shape{70, 9, 4};
  const Flags flags = randomFlags(shape, 0.2);
  Flags chosen;
  Flags expected(flags.size());
  for (const Indices& voxels : floodComponents(flags, shape, Connectivity::faces)) {
    chosen.push_back(chosen.size() % 3 == 1 ? 1 : 0);
    for (const Index voxel : voxels) expected[voxel] = chosen.back();
  }
  const Selection selection{executor().upload(chosen), std::ranges::count(chosen, 1)};
  EXPECT_EQ(flagsOf(executor(), maskOfSelected(executor(), label(shape, flags), selection)), expected);
}

TEST_P(Components, HaveLabelsOfATypeThatHoldsThemAll) {
  for (const auto& [count, type] :
       {std::pair{255, ScalarType::uint8}, {256, ScalarType::uint16}, {65'536, ScalarType::uint32}}) {
    Flags flags(2L * count);
    for (int i = 0; i < count; ++i) flags[2L * i + 1] = 1;
    const Array labels = paintLabels(executor(), label({2L * count, 1, 1}, flags));
    EXPECT_EQ(labels.type(), type);
    EXPECT_EQ(valuesOf(labels).back(), count);
  }
}

std::map<std::string, double> measureInTurn(const Indices& voxels, const Shape& shape,
                                            const Doubles& values) {
  const auto size = static_cast<double>(voxels.size());
  std::map<std::string, double> row{{"voxels", size}, {"touches_border", 0}};
  const auto describe = [&](const std::array<std::string, 3>& names,
                            const std::function<double(Index)>& valueOf) {
    Doubles all(voxels.size());
    std::ranges::transform(voxels, all.begin(), valueOf);
    row[names[0]] = std::ranges::min(all);
    row[names[1]] = std::ranges::max(all);
    row[names[2]] = static_cast<double>(std::accumulate(all.begin(), all.end(), 0.0L) / size);
  };
  describe({"min", "max", "mean"}, [&](Index voxel) { return values[voxel]; });
  row["sum"] = row["mean"] * size;
  long double squares = 0;
  for (const Index voxel : voxels)
    squares += std::pow(static_cast<long double>(values[voxel]) - row["mean"], 2);
  row["deviation"] = static_cast<double>(std::sqrt(squares / size));
  for (int axis = 0; axis < 3; ++axis) {
    const std::string letter(1, std::string_view("xyz").at(axis));
    describe({"first_" + letter, "last_" + letter, "centroid_" + letter},
             [&](Index voxel) { return static_cast<double>(indicesOf(voxel, shape).at(axis)); });
  }
  if (std::ranges::any_of(voxels, [&](Index voxel) { return liesOnBorder(voxel, shape); }))
    row["touches_border"] = 1;
  return row;
}

TEST_P(Components, AreMeasuredAsVoxelByVoxelForEveryType) {
  forEachScalarType([&]<class T>(T) {
    const Shape shape = std::is_same_v<T, float> ? Shape{130, 40, 1} : Shape{41, 23, 17};
    const Flags flags = randomFlags(shape, 0.33);
    const Array values = hostArray(anyValues<T>(voxelCount(shape), 2), {-0.5, 3});
    const Doubles trueValues = hostValues(values);
    const double scale = std::ranges::max(trueValues) - std::ranges::min(trueValues);
    auto columns = measure({shape, toDevice(executor(), values)}, flags);
    const std::vector<Indices> components = floodComponents(flags, shape, Connectivity::faces);
    ASSERT_EQ(columns["label"].size(), components.size());
    for (std::size_t row = 0; row < components.size(); ++row) {
      ASSERT_EQ(columns["label"][row], row + 1);
      std::map<std::string, double> errors{{"mean", 1}, {"deviation", 1}, {"sum", columns["voxels"][row]}};
      for (const auto& [name, expected] : measureInTurn(components[row], shape, trueValues)) {
        ASSERT_NEAR(columns.at(name)[row], expected, errors[name] * scale * 1e-13 + 1e-12)
            << name << " of " << nameOf(values.type());
      }
    }
  });
}

TEST_P(Components, HaveTheirPlaceAndSizeInTheWorldAlsoInACrop) {
  const Geometry geometry{.spacing = {0.5, 2, 3},
                          .unit = "mm",
                          .origin = {10, 20, 30},
                          .direction = {{{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}};
  const Volume part = crop(executor(), {{9, 9, 9}, array(Flags(729)), geometry}, {{2, 3, 4}, {4, 3, 3}});
  Flags flags(36);
  flags[17] = flags[18] = 1;
  auto columns = measure(part, flags);
  const auto row = [&](const std::string& name) {
    return Vector3{columns[name + "_x"][0], columns[name + "_y"][0], columns[name + "_z"][0]};
  };
  EXPECT_THAT(row("centroid"), ElementsAre(3.5, 4, 5));
  EXPECT_THAT(row("first"), ElementsAre(3, 4, 5));
  EXPECT_THAT(row("last"), ElementsAre(4, 4, 5));
  EXPECT_THAT(row("position"), ElementsAre(8.25, 35, 38));
  EXPECT_THAT(columns["volume"], ElementsAre(6));
  EXPECT_THAT(columns["diameter"], ElementsAre(DoubleNear(std::cbrt(36 / std::numbers::pi), 1e-12)));
  EXPECT_THAT(columns["touches_border"], ElementsAre(0));

  const Labeling objects = label(part.shape, flags);
  EXPECT_EQ(labelAt(executor(), objects, part.box(), {4, 4, 5}), 1);
  EXPECT_EQ(labelAt(executor(), objects, part.box(), {5, 4, 5}), 0);
  EXPECT_EQ(labelAt(executor(), objects, part.box(), {0, 0, 0}), 0);
  EXPECT_THAT(nearestVoxel(executor(), objects, part.box(), 1, {8, 0, 0}), ElementsAre(4, 4, 5));
}

TEST_P(Components, HaveTheDiameterOfADiscOnASingleSliceAndTheVolumeOfShearedVoxels) {
  EXPECT_THAT(measure({{2, 2, 1}, array(Flags(4)), {.spacing = {1, 2, 50}}}, Flags(4, 1))["diameter"],
              ElementsAre(DoubleNear(std::sqrt(32 / std::numbers::pi), 1e-12)));
  EXPECT_THAT(measure({{2, 2, 2}, array(Flags(8)), {.direction = {{{1, 0, 0}, {0, 1, 0}, {0, 0.6, 0.8}}}}},
                      Flags(8, 1))["volume"],
              ElementsAre(DoubleNear(6.4, 1e-12)));
}

TEST_P(Components, KeepTheDigitsOfTheirMeanBesideOutliersAndLeaveOutMissingVoxels) {
  const Doubles values{1e-9, 4e-9, notANumber, 0, 1e300, 3e300, 0, infinity, 1, 0, notANumber};
  auto columns = measure({{11, 1, 1}, array(values)}, {1, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1});
  EXPECT_THAT(columns["mean"],
              ElementsAre(DoubleNear(2.5e-9, 1e-23), DoubleNear(2e300, 1e286), infinity, testing::IsNan()));
  EXPECT_THAT(columns["deviation"], ElementsAre(DoubleNear(1.5e-9, 1e-23), DoubleNear(1e300, 1e286),
                                                testing::IsNan(), testing::IsNan()));
  EXPECT_THAT(columns["sum"],
              ElementsAre(DoubleNear(5e-9, 1e-23), DoubleNear(4e300, 1e286), infinity, testing::IsNan()));
  EXPECT_THAT(columns["voxels"], ElementsAre(3, 2, 2, 1));
}

Flags cleanInTurn(Flags flags, const Shape& shape, Connectivity connectivity, const CleanUp& steps) {
  const auto touches = [&](const Indices& voxels) {
    return std::ranges::any_of(voxels, [&](Index voxel) { return liesOnBorder(voxel, shape); });
  };
  std::vector<Indices> kept = floodComponents(flags, shape, connectivity);
  std::erase_if(kept, [&](const Indices& voxels) {
    return std::ssize(voxels) < steps.minVoxels || (steps.dropBorder && touches(voxels));
  });
  if (steps.keepLargest && !kept.empty()) kept = {std::ranges::max(kept, {}, &Indices::size)};
  Flags ground(flags.size(), 1);
  for (const Indices& voxels : kept) {
    for (const Index voxel : voxels) ground[voxel] = 0;
  }
  std::ranges::fill(flags, 1);
  for (const Indices& voxels : floodComponents(ground, shape, Connectivity::faces)) {
    if (steps.fillHoles && flags.size() > 1 && !touches(voxels)) continue;
    for (const Index voxel : voxels) flags[voxel] = 0;
  }
  return flags;
}

TEST_P(Components, AreCleanedUpAsOneByOne) {
  for (const Shape& shape : awkwardShapes) {
    for (const auto& [connectivity, share] :
         {std::pair{Connectivity::faces, 0.3}, {Connectivity::faces, 0.7}, {Connectivity::corners, 0.1}}) {
      const Flags flags = randomFlags(shape, share);
      for (const CleanUp& steps : {CleanUp{.dropBorder = true},
                                   {.minVoxels = 4},
                                   {.keepLargest = true},
                                   {.fillHoles = true},
                                   {true, 3, true, true}}) {
        EXPECT_EQ(
            flagsOf(executor(), cleanUp(executor(), toMask(executor(), shape, flags), connectivity, steps)),
            cleanInTurn(flags, shape, connectivity, steps))
            << formatShape(shape) << ", " << share << ": " << steps.dropBorder << steps.minVoxels
            << steps.keepLargest << steps.fillHoles;
      }
    }
  }
}

TEST_P(Components, HaveAProfileAlongEachAxis) {
  for (const Shape& shape : awkwardShapes) {
    const Flags flags = randomFlags(shape, 0.6);
    const Profiles found = profilesOf(executor(), toMask(executor(), shape, flags));
    for (int axis = 0; axis < 3; ++axis) {
      Doubles expected(shape.at(axis));
      for (Index voxel = 0; voxel < std::ssize(flags); ++voxel)
        expected[indicesOf(voxel, shape).at(axis)] += flags[voxel];
      const Index sliceVoxels = voxelCount(shape) / shape.at(axis);
      for (double& share : expected) share /= static_cast<double>(sliceVoxels);
      EXPECT_EQ(found.at(axis), expected) << formatShape(shape);
    }
  }
}

}  // namespace
}  // namespace warplens::test
