#include "compute/relate/compare.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::DoubleEq;
using testing::Each;
using testing::ElementsAre;
using testing::IsNan;

class Comparison : public BackendTest {
 protected:
  using Marks = std::vector<std::uint8_t>;

  [[nodiscard]] Difference compare(const Column& compared, const Marks& a, const Marks& b = {}) const {
    const auto selectionOf = [&](const Marks& marks) {
      return Selection{executor().upload(marks), std::ranges::count(marks, 1)};
    };
    return compareRows(executor(), {prepareForComparing(executor(), compared)}, selectionOf(a),
                       b.empty() ? std::nullopt : std::optional(selectionOf(b)))
        .front();
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Comparison);

struct NaiveSide {
  Doubles sorted;
  long double mean = 0;
  long double scatter = 0;

  NaiveSide(const Doubles& values, const std::vector<std::uint8_t>& marks, std::uint8_t wanted) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (marks[row] == wanted && !std::isnan(values[row])) sorted.push_back(values[row]);
    }
    std::ranges::sort(sorted);
    for (const long double value : sorted) mean += value - sorted[sorted.size() / 2];
    mean = mean / sorted.size() + sorted[sorted.size() / 2];
    for (const double value : sorted) scatter += (value - mean) * (value - mean);
  }

  [[nodiscard]] double shareUpTo(double value) const {
    return static_cast<double>(std::ranges::upper_bound(sorted, value) - sorted.begin()) /
           static_cast<double>(sorted.size());
  }
};

void expectAsNaive(const Difference& found, const NaiveSide& a, const NaiveSide& b) {
  double widest = 0;
  for (const NaiveSide* side : {&a, &b}) {
    for (const double value : side->sorted)
      widest = std::max(widest, std::abs(a.shareUpTo(value) - b.shareUpTo(value)));
  }
  EXPECT_THAT(found.separation, testing::AllOf(testing::Le(widest + 1e-12), testing::Ge(widest - 0.015)));
  EXPECT_NEAR(found.meanA, static_cast<double>(a.mean), 1e-12 * std::abs(found.meanA));
  EXPECT_NEAR(found.meanB, static_cast<double>(b.mean), 1e-12 * std::abs(found.meanB));
  const long double pooled = std::sqrt((a.scatter + b.scatter) / (a.sorted.size() + b.sorted.size() - 2));
  EXPECT_NEAR(found.effect, static_cast<double>((a.mean - b.mean) / pooled),
              1e-9 * std::max(1.0, std::abs(found.effect)));
  EXPECT_NEAR(std::reduce(found.sharesB.begin(), found.sharesB.end()), 1, 1e-12);
}

using MessyShape = double (*)(double noise, bool isInA);

constexpr auto messyShapes = std::to_array<MessyShape>({
    [](double x, bool isInA) { return 1.7e9 + x + (isInA ? 1 : 0); },
    [](double x, bool isInA) { return x > 1 ? notANumber : x * (isInA ? 3 : 1); },
    [](double x, bool isInA) { return std::round(x * (isInA ? 2 : 0.5)); },
    [](double x, bool isInA) { return isInA ? 1e30 : x; },
    [](double x, bool isInA) { return std::exp(5 * x) * (isInA ? 1e200 : 1e199); },
});

TEST_P(Comparison, EqualsANaiveOneOnMessyColumns) {
  for (const Index size : {33, 2049, 70'001}) {
    const Doubles noise = sample<double>(size, std::normal_distribution(), 1);
    const Marks a = sample<std::uint8_t>(size, std::bernoulli_distribution(0.3), 2);
    const Marks b = sample<std::uint8_t>(size, std::bernoulli_distribution(0.6), 3);
    for (const MessyShape shape : messyShapes) {
      Doubles values(size);
      for (Index row = 0; row < size; ++row) values[row] = shape(noise[row], a[row] != 0);
      expectAsNaive(compare(column(values), a), {values, a, 1}, {values, a, 0});
      expectAsNaive(compare(column(values), a, b), {values, a, 1}, {values, b, 1});
    }
  }
}

TEST_P(Comparison, GivesWelchsP) {
  // Both sides have a variance of 2, so there are 2 degrees of freedom, whose tail has a closed form.
  const double t = 4 / std::numbers::sqrt2;
  const Difference found = compare(column(Indices{0, 2, 4, 6}), {1, 1, 0, 0});
  EXPECT_NEAR(found.p, 1 - t / std::sqrt(2 + t * t), 1e-14);
  EXPECT_THAT(found.sharesA, ElementsAre(0.5, 0, 0.5, 0, 0, 0, 0));
  EXPECT_EQ(found.separation, 1);
  // With one side constant there is 1 degree of freedom, and t is 3.
  EXPECT_NEAR(compare(column(Indices{0, 2, 4, 4, 4}), {1, 1, 0, 0, 0}).p,
              1 - 2 * std::atan(3) / std::numbers::pi, 1e-14);
}

TEST_P(Comparison, HasNoFiguresWhereThereIsNothingToCompare) {
  const Difference lacking = compare(column(Doubles{notANumber, 1, 2.5}), {1, 0, 0});
  EXPECT_THAT(lacking, testing::FieldsAre(0, IsNan(), 1.75, IsNan(), IsNan(), Each(0), testing::SizeIs(24),
                                          ElementsAre()));
  EXPECT_THAT(
      compare(column(Doubles(4, 0.1)), {1, 1, 0, 0}),
      testing::FieldsAre(0, 0.1, 0.1, IsNan(), IsNan(), ElementsAre(1), ElementsAre(1), ElementsAre()));
  EXPECT_EQ(compare(column(Doubles{}), {}).separation, 0);
  EXPECT_EQ(compare(column(Texts{"", ""}), {1, 0}).separation, 0);
}

TEST_P(Comparison, TakesTheTenCommonestTextsAndTheRest) {
  Texts texts{"z", "z", "z", "", "y", "x"};
  Marks a{1, 1, 0, 1, 1, 0};
  for (char letter = 'a'; letter < 'j'; ++letter) {
    texts.insert(texts.end(), 2, std::string(1, letter));
    a.insert(a.end(), 2, 0);
  }
  const Difference found = compare(column(texts), a);
  EXPECT_THAT(found.categories, ElementsAre("z", "a", "b", "c", "d", "e", "f", "g", "h", "i"));
  EXPECT_THAT(found.sharesA, ElementsAre(DoubleEq(2.0 / 3), 0, 0, 0, 0, 0, 0, 0, 0, 0, DoubleEq(1.0 / 3)));
  EXPECT_DOUBLE_EQ(found.separation, 0.9);
  EXPECT_THAT(found.meanA, IsNan());
}

}  // namespace
}  // namespace warplens::test
