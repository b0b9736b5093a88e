#include "compute/relate/correlate.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

using testing::IsNan;
using testing::NanSensitiveDoubleNear;
using Flags = std::vector<std::uint8_t>;

Doubles averageRanks(const Doubles& values) {
  Doubles sorted = values;
  std::ranges::sort(sorted);
  Doubles ranks;
  for (const double value : values) {
    const auto ties = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((ties.begin() - sorted.begin()) + (ties.end() - sorted.begin())) / 2);
  }
  return ranks;
}

std::vector<long double> centred(const Doubles& values) {
  std::vector<long double> offsets(values.begin(), values.end());
  for (long double& offset : offsets) offset -= values.front();
  const long double mean = std::reduce(offsets.begin(), offsets.end()) / offsets.size();
  for (long double& offset : offsets) offset -= mean;
  return offsets;
}

double naiveCorrelation(const Doubles& first, const Doubles& second, CorrelationMethod method,
                        const Flags& kept) {
  Doubles x;
  Doubles y;
  for (std::size_t row = 0; row < first.size(); ++row) {
    if (!std::isfinite(first[row]) || !std::isfinite(second[row]) || (!kept.empty() && kept[row] == 0))
      continue;
    x.push_back(first[row]);
    y.push_back(second[row]);
  }
  const bool ranks = method == CorrelationMethod::spearman;
  const std::vector<long double> a = centred(ranks ? averageRanks(x) : x);
  const std::vector<long double> b = centred(ranks ? averageRanks(y) : y);
  const auto dot = [](const auto& u, const auto& v) {
    return std::inner_product(u.begin(), u.end(), v.begin(), 0.0L);
  };
  return static_cast<double>(dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)));
}

class Correlation : public BackendTest {
 protected:
  /// The columns are on the host. Their matrix must also have the same bits as on the CPU.
  void check(const std::vector<Array>& columns, CorrelationMethod method, const Flags& kept = {}) const {
    std::vector<Array> moved;
    std::vector<Doubles> values;
    for (const Array& column : columns) {
      moved.push_back(toDevice(executor(), column));
      values.push_back(hostValues(column));
    }
    const auto flags = executor().upload(kept);
    const Matrix found = correlate(executor(), moved, method, {kept.empty() ? nullptr : flags.data()});
    const Matrix onCpu =
        correlate(Executor(Device::cpu), columns, method, {kept.empty() ? nullptr : kept.data()});
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (std::size_t j = 0; j < columns.size(); ++j) {
        SCOPED_TRACE(testing::Message() << values[i].size() << " rows, columns " << i << " and " << j);
        ASSERT_THAT(found[i][j],
                    NanSensitiveDoubleNear(naiveCorrelation(values[i], values[j], method, kept), 1e-10));
        ASSERT_THAT(found[i][j], NanSensitiveDoubleNear(onCpu[i][j], 0));
      }
    }
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(Correlation);

/// Gives a column that follows `common`, where `shape(row, value)` makes each cell.
template <class Shape>
Array relatedTo(const Doubles& common, std::uint64_t seed, const Shape& shape) {
  const Doubles noise = uniformReals<double>(std::ssize(common), -1, 1, seed);
  std::vector<decltype(shape(Index{}, 0.0))> cells(common.size());
  for (Index row = 0; row < std::ssize(common); ++row) cells[row] = shape(row, common[row] + noise[row]);
  return hostArray(cells);
}

TEST_P(Correlation, EqualsANaiveOneOnMessyColumns) {
  for (const Index size : {0, 1, 2, 33, 2049, 9001}) {
    const Doubles common = uniformReals<double>(size, -1, 1, 1);
    std::vector<Array> columns{
        relatedTo(common, 2, [](Index, double x) { return 1.7e9 + x; }),
        relatedTo(common, 3, [](Index, double x) { return static_cast<std::int8_t>(-2 * x); }),
        relatedTo(common, 4, [](Index, double x) { return x * 1e300; }),
        relatedTo(common, 5, [](Index row, double x) { return static_cast<float>(row == 5 ? 1e30 : x); }),
        relatedTo(common, 6, [](Index, double) { return 0.1; })};
    const Flags kept = uniformIntegers<std::uint8_t>(size, 0, 1, 7);
    for (const Array& more :
         {relatedTo(common, 8, [](Index, double x) { return 3 * x; }),
          relatedTo(common, 9, [](Index, double x) { return 1.7e9 + x * 1e-6; }),
          relatedTo(common, 10, [](Index row, double x) { return row % 5 == 0 ? notANumber : std::exp(x); }),
          relatedTo(common, 11, [](Index row, double x) { return row % 5 == 0 || x > 1.5 ? x : infinity; }),
          relatedTo(common, 12, [](Index, double x) {
            return x < 0 ? std::nullopt : std::optional(Index{x > 1 ? 1 : 0});
          })}) {
      columns.push_back(more);
      check(columns, CorrelationMethod::pearson);
    }
    check(columns, CorrelationMethod::pearson, kept);
    check(columns, CorrelationMethod::spearman);
    check(columns, CorrelationMethod::spearman, kept);
  }
}

TEST_P(Correlation, CoversEveryPairOfAWideTable) {
  const Doubles common = uniformReals<double>(75, -1, 1, 1);
  for (const int count : {1, 9, 24, 31, 64, 83}) {
    for (const bool hasGaps : {false, true}) {
      std::vector<Array> columns(count);
      for (int i = 0; i < count; ++i) {
        columns[i] = relatedTo(common, 2 + i, [&](Index row, double x) {
          return static_cast<float>(hasGaps && row % 70 == i ? notANumber : x);
        });
      }
      check(columns, CorrelationMethod::pearson);
    }
  }
}

TEST_P(Correlation, FitsALineToTheKeptRowsHoweverFarOffTheOthersAre) {
  const Array x = array(Doubles{1, 2, 3, 1e200, 4, notANumber});
  const Array y = array(Doubles{2, 5, 5, -1e100, infinity, 3});
  const auto fit = [&](const Flags& kept) {
    return fitLine(executor(), x, y, {executor().upload(kept).data()});
  };
  const FittedLine line = fit({1, 1, 1, 0, 1, 1});
  EXPECT_DOUBLE_EQ(line.slope, 1.5);
  EXPECT_DOUBLE_EQ(line.intercept, 1);
  EXPECT_DOUBLE_EQ(line.r, std::sqrt(0.75));
  EXPECT_EQ(line.rows, 3);
  EXPECT_THAT(fit({0, 1, 1, 0, 0, 0}), testing::FieldsAre(0, 5, IsNan(), 2));
  EXPECT_THAT(fit({1, 0, 0, 0, 1, 1}), testing::FieldsAre(IsNan(), IsNan(), IsNan(), 1));
}

TEST(RelatedOrder, PutsRelatedColumnsSideBySide) {
  const Matrix r{{1, 0.1, -0.9, 0, notANumber},
                 {0.1, 1, 0.3, 0.8, notANumber},
                 {-0.9, 0.3, 1, 0.1, notANumber},
                 {0, 0.8, 0.1, 1, notANumber},
                 Doubles(5, notANumber)};
  EXPECT_THAT(relatedOrder(r), testing::ElementsAre(0, 2, 1, 3, 4));
  EXPECT_THAT(relatedOrder({}), testing::IsEmpty());
}

}  // namespace
}  // namespace warplens::test
