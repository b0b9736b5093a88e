#include "compute/components/labels.hpp"

#include <ranges>

#include "compute/components/measure.hpp"
#include "compute/display/slice.hpp"
#include "tests/compute/volume_reference.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::ElementsAre;

class GivenLabels : public BackendTest {
 protected:
  template <class T>
  [[nodiscard]] Labeling line(const std::vector<T>& numbers, Rescale rescale = {}) const {
    return labelingOf(executor(), {{std::ssize(numbers), 1, 1}, array(numbers, rescale)});
  }

  void expectObjects(const Labeling& objects, const Indices& numbers) const {
    std::map<Index, Index> sizes;
    for (const Index number : numbers) ++sizes[number];
    sizes.erase(0);
    const auto names = std::views::keys(sizes);
    const auto voxels = std::views::values(sizes);
    ASSERT_EQ(objects.count, std::ssize(sizes));
    EXPECT_EQ(valuesOf(paintLabels(executor(), objects)), Doubles(numbers.begin(), numbers.end()));
    EXPECT_EQ(executor().download(sizesOf(executor(), objects)), Indices(voxels.begin(), voxels.end()));
    const Table table = measureObjects(executor(), {objects.mask().shape, array(numbers)}, objects);
    EXPECT_EQ(valuesOf(table.find("label")->values), Doubles(names.begin(), names.end()));
    EXPECT_EQ(valuesOf(table.find("mean")->values), Doubles(names.begin(), names.end()));
    EXPECT_EQ(objects.numbers.size() == 0, sizes.empty() || names.back() == objects.count);
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(GivenLabels);

TEST_P(GivenLabels, KeepTheirNumbersAlsoWhenCutToARegion) {
  for (const Shape& shape : awkwardShapes) {
    for (const auto& [most, factor] : {std::pair<Index, Index>{0, 1}, {2, 1}, {300, 7}, {9, 5'000'000'011}}) {
      SCOPED_TRACE(formatShape(shape) + " up to " + std::to_string(most));
      Indices numbers = uniformIntegers<Index>(voxelCount(shape), 0, most, 1);
      for (Index& number : numbers) number *= factor;
      const Labeling objects = labelingOf(executor(), {shape, array(numbers)});
      expectObjects(objects, numbers);

      const Flags kept = randomFlags(shape, 0.6);
      for (std::size_t i = 0; i < kept.size(); ++i) numbers[i] *= kept[i];
      expectObjects(restrictedTo(executor(), objects, toMask(executor(), shape, kept)), numbers);
    }
  }
}

TEST_P(GivenLabels, AreOfAnyTypeAndTakeMissingVoxelsAsBackground) {
  forEachScalarType([&]<class T>(T) { expectObjects(line<T>({9, 9, 0, 4, 9}), {9, 9, 0, 4, 9}); });
  expectObjects(line<double>({notANumber, 3, -0.0, 1}), {0, 3, 0, 1});
  expectObjects(line<std::int8_t>({-2, 0, 2}, {-0.5, 1}), {2, 1, 0});
  constexpr std::uint64_t large = (std::uint64_t{1} << 60) + 1;
  EXPECT_THAT(executor().download(line<std::uint64_t>({large + 1, large}).numbers),
              ElementsAre(large, large + 1));
}

TEST_P(GivenLabels, MustBeWholeAndNotNegative) {
  EXPECT_THAT(errorOf([&] { return line<std::int16_t>({1, -3, -4}); }), mentions("whole", "1, 0, 0 is -3"));
  EXPECT_THAT(errorOf([&] { return line<float>({1, 2, 0.5}); }), mentions("2, 0, 0 is 0.5"));
  EXPECT_THAT(errorOf([&] { return line<double>({infinity}); }), mentions("is inf"));
  EXPECT_THAT(errorOf([&] { return line<std::uint64_t>({~std::uint64_t{0}}); }), mentions("is 1.8"));
}

TEST_P(GivenLabels, AreShownByTheirNumbers) {
  const Volume labels{{2, 2, 1}, array(Indices{700, 0, 5, 700})};
  const Labeling objects = labelingOf(executor(), labels);
  EXPECT_EQ(labelAt(executor(), objects, labels.box(), {1, 1, 0}), 700);
  EXPECT_EQ(numberOfRow(executor(), objects, 0), 5);
  EXPECT_EQ(paintLabels(executor(), objects).type(), ScalarType::uint16);
  const PaintedSlice slice =
      paintsOn(executor(), makeCut(executor(), labels, {}, 0, Projection::none),
               {labels, paintObjects(executor(), objects, objects.count, {}, {}, {8})});
  EXPECT_THAT(slice.labels, ElementsAre(700, 0, 5, 700));
  EXPECT_THAT(slice.paints, ElementsAre(2, 0, 1, 2));
}

}  // namespace
}  // namespace warplens::test
