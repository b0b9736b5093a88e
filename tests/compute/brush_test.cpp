// Boxes and lassos have kernels of their own, which must select what the interpreter does.
#include <format>
#include <numbers>

#include "tests/compute/expression_test.hpp"

namespace warplens::test {
namespace {

class Brush : public ExpressionTest {
 protected:
  static constexpr Index rows = 20'003;

  void SetUp() override {
    ExpressionTest::SetUp();
    if (IsSkipped() || HasFatalFailure()) return;
    for (std::uint64_t seed = 0; const std::string axis : {"x", "y"}) {
      Doubles reals = uniformReals<double>(rows, -1, 11, ++seed);
      // These lie on sides and corners.
      for (Index row = 0; row < rows; row += 3) reals[row] = std::round(4 * reals[row]) / 4;
      for (Index row = 1; const double odd : {notANumber, infinity, -infinity, 3e30, -0.0})
        reals[row++ * (axis == "x" ? 7 : 11)] = odd;
      add(axis + "64", reals);
      add(axis + "32", std::vector<float>(reals.begin(), reals.end()));
      const auto whole = uniformIntegers<std::int16_t>(rows, -1, 11, ++seed);
      Gappy<std::int16_t> gappy(whole.begin(), whole.end());
      gappy[seed] = std::nullopt;
      add(axis + "16", gappy);
      table.append({axis + "scaled", array(uniformIntegers<std::int32_t>(rows, 0, 120, ++seed), {-0.1, 11})});
    }
    add("zero", std::vector<std::int8_t>(rows));
  }

  /// The condition has {0} for x and {1} for y.
  void expectAsInterpreted(const std::string& condition) const {
    for (const auto& [x, y] : {std::pair{"x32", "y32"}, {"x64", "y64"}, {"x16", "y32"}, {"xscaled", "y16"}}) {
      const std::string brushed = std::vformat(condition, std::make_format_args(x, y));
      const Indices expected = selected("(" + brushed + ") or zero == 1");
      EXPECT_GT(expected.size(), 20) << brushed;
      EXPECT_TRUE(selected(brushed) == expected) << brushed;
    }
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Brush);

TEST_P(Brush, SelectsABoxWithItsEdges) {
  expectAsInterpreted("2 <= {0} <= 7.25 and 0 <= {1} <= 3.1");
  expectAsInterpreted("2 < {0} < 7 and {1} > 0");
  expectAsInterpreted("{0} >= 0.1");
}

TEST_P(Brush, SelectsALassoThatIsConcaveOrCrossesItself) {
  expectAsInterpreted("inside({0}, {1}, 0,0, 10,0, 10,10, 5,2.5, 0,10)");
  expectAsInterpreted("inside({0}, {1}, 1,1, 9,9, 9,1, 1,9)");
  expectAsInterpreted("inside({0}, {1}, -1e9,2, 1e9,2, 0,4) and 1 <= {0} <= 8");
}

TEST_P(Brush, SelectsALassoOfManyCornersAlsoOnLogarithmicAxes) {
  const auto star = [](double middle, double reach) {
    constexpr int corners = 300;
    std::string text;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 2 * std::numbers::pi * corner / corners;
      const double radius = corner % 2 == 0 ? reach : reach / 3;
      text += std::format(", {}, {}", middle + radius * std::cos(angle), middle + radius * std::sin(angle));
    }
    return text + ")";
  };
  expectAsInterpreted("inside({0}, {1}" + star(5, 5));
  expectAsInterpreted("inside(log10({0}), log10({1})" + star(0.5, 0.5));
}

}  // namespace
}  // namespace warplens::test
