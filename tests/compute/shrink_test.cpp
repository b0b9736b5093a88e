#include "compute/shrink/shrink.hpp"

#include <numeric>

#include "tests/support/backend_test.hpp"
#include "tests/support/errors.hpp"

namespace warplens::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::IsNan;
using testing::Pointwise;

WARPLENS_TEST_ON_BOTH_BACKENDS(Shrink);

constexpr const char* everyStatistic =
    "median + sorted(0) - min + (sorted(-1) - max) + (mean - sum / 1e6) / 8";

Doubles shrunkByHand(Doubles line) {
  Doubles sorted = line;
  std::ranges::sort(sorted);
  const std::size_t size = line.size();
  const double sum = std::reduce(line.begin(), line.end());
  const double threshold =
      (sorted[(size - 1) / 2] + sorted[size / 2]) / 2 + (sum / static_cast<double>(size) - sum / 1e6) / 8;
  for (double& value : line) value = std::max(value - threshold, 0.0);
  return line;
}

TEST_P(Shrink, EqualsSortingEachLineWhateverItsLength) {
  for (const auto& [rows, length] :
       {std::pair{1, 1}, {33, 2}, {20'001, 10}, {500, 15}, {500, 16}, {50, 17}, {4, 1001}}) {
    std::vector<Doubles> matrix;
    std::vector<Column> columns;
    for (int i = 0; i < length; ++i) {
      // Every other column has ties.
      matrix.push_back(i % 2 == 0 ? uniformReals<double>(rows, -9, 9, i)
                                  : sample<double>(rows, std::uniform_int_distribution(-2, 2), i));
      columns.push_back(column(matrix.back()));
    }
    const auto alongColumns = shrink(executor(), columns, {everyStatistic}, Along::columns);
    std::vector<Doubles> alongRows;
    for (const Column& one : shrink(executor(), columns, {everyStatistic}, Along::rows))
      alongRows.push_back(valuesOf(one.values));
    for (int i = 0; i < length; ++i) {
      ASSERT_THAT(valuesOf(alongColumns[i].values), Pointwise(DoubleNear(1e-12), shrunkByHand(matrix[i])));
    }
    for (int row = 0; row < rows; ++row) {
      Doubles line;
      Doubles found;
      for (int i = 0; i < length; ++i) {
        line.push_back(matrix[i][row]);
        found.push_back(alongRows[i][row]);
      }
      ASSERT_THAT(found, Pointwise(DoubleNear(1e-12), shrunkByHand(line)));
    }
  }
}

TEST_P(Shrink, LeavesMissingValuesOutAndKeepsFloat32) {
  using Floats = std::vector<float>;
  const auto shrunk =
      shrink(executor(), {column(Floats{1, NAN}), column(Floats{5, 3})}, {"mean - 1"}, Along::rows);
  EXPECT_THAT(valuesOf(shrunk[0].values), ElementsAre(0, IsNan()));
  EXPECT_THAT(valuesOf(shrunk[1].values), ElementsAre(3, 1));
  EXPECT_EQ(shrunk[0].values.type(), ScalarType::float32);
}

TEST_P(Shrink, RefusesWhatItCannotWorkOut) {
  const auto refusal = [&](const Column& only, const char* threshold) {
    return errorOf([&] { shrink(executor(), {only}, {threshold, "threshold"}, Along::rows); });
  };
  EXPECT_THAT(refusal(column(Texts{"a"}), "min"), mentions("[columns]", "text"));
  EXPECT_THAT(refusal(column(Doubles{1}), "mode"), mentions("[threshold]", "median"));
  EXPECT_THAT(refusal(column(Doubles{1}), "sorted(1)"), mentions("[threshold]"));
}

}  // namespace
}  // namespace warplens::test
