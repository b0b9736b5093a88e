// However a pass finds the nearest centres, its labels must be those of float32 differences.
#include "compute/kmeans/lloyd.hpp"
#include "tests/support/backend_test.hpp"

namespace warplens::test {
namespace {

WARPLENS_TEST_ON_BOTH_BACKENDS(KMeansStep);

using Coordinates = std::vector<float>;

struct HostPoints {
  Coordinates values;
  clustering::PointsView view;

  [[nodiscard]] Coordinates row(Index index) const {
    Coordinates found(view.columns);
    for (int column = 0; column < view.columns; ++column)
      found[column] = values[column * view.stride + index];
    return found;
  }
};

/// -1 for an incomplete row.
double nearestInFloat32(const Coordinates& row, const Coordinates& centers) {
  float least = floatInfinity;
  double nearest = -1;
  for (std::size_t center = 0; center * row.size() < centers.size(); ++center) {
    float distance = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const float difference = row[i] - centers[center * row.size() + i];
      distance = std::fma(difference, difference, distance);
    }
    if (distance < least) std::tie(least, nearest) = std::pair(distance, static_cast<double>(center));
  }
  return nearest;
}

/// Two passes from the first k rows: one in which every row moves, and one in which few do.
void expectExactPasses(const Executor& executor, int columns, int k,
                       const std::function<Doubles(int)>& makeColumn) {
  SCOPED_TRACE(testing::Message() << columns << " columns, k = " << k);
  std::vector<Column> table(columns);
  for (int i = 0; i < columns; ++i) table[i].values = toDevice(executor, hostArray(makeColumn(i)));
  const clustering::Points points = clustering::preparePoints(executor, table);
  const HostPoints host{executor.download(points.coordinates), points.view};
  Coordinates centers;
  for (int row = 0; row < k; ++row) std::ranges::copy(host.row(row), std::back_inserter(centers));

  clustering::Lloyd lloyd(executor, points, centers);
  Doubles before(points.view.rows, -1);
  for (int pass = 0; pass < 2; ++pass) {
    const Index reported = lloyd.iterate().movedRows;
    const Clustering found = lloyd.snapshot();
    Doubles labels = hostValues(toHost(executor, found.labels));
    std::ranges::replace_if(labels, [](double label) { return std::isnan(label); }, -1);
    Index moved = 0;
    Indices sizes(k);
    Doubles sums(centers.size());
    for (Index row = 0; row < points.view.rows; ++row) {
      const Coordinates coordinates = host.row(row);
      ASSERT_EQ(labels[row], nearestInFloat32(coordinates, centers)) << "row " << row << " in pass " << pass;
      if (labels[row] < 0) continue;
      moved += labels[row] != before[row] ? 1 : 0;
      const auto label = static_cast<Index>(labels[row]);
      ++sizes[label];
      for (int i = 0; i < columns; ++i) sums[label * columns + i] += coordinates[i];
    }
    EXPECT_EQ(reported, moved);
    EXPECT_EQ(found.sizes, sizes);
    for (Index i = 0; i < std::ssize(centers); ++i) {
      const clustering::Axis& axis = points.axes[i % columns];
      centers[i] = static_cast<float>((found.centers[i / columns][i % columns] - axis.offset) * axis.scale);
      ASSERT_NEAR(centers[i], sums[i] / static_cast<double>(sizes[i / columns]), 1e-7);
    }
    before = labels;
  }
}

constexpr std::pair<int, int> stepShapes[] = {{1, 3},     {2, 16},   {4, 33},   {7, 20},  {8, 16},
                                              {17, 65},   {32, 64},  {40, 300}, {64, 20}, {70, 17},
                                              {128, 130}, {130, 70}, {200, 66}};

TEST_P(KMeansStep, IsExactWhereClustersOverlapAndRowsAreMissing) {
  for (const auto& [columns, k] : stepShapes) {
    expectExactPasses(executor(), columns, k, [](int column) {
      Doubles values = sample<double>(3001, std::normal_distribution(), column);
      values[400 + 7 * column] = notANumber;
      return values;
    });
  }
}

TEST_P(KMeansStep, GivesEveryTieToTheLowestIndex) {
  // The first column keeps the centres distinct, and the others tie all the time.
  for (const auto& [columns, k] : stepShapes) {
    expectExactPasses(executor(), columns, k, [](int column) {
      Doubles values = sample<double>(2000, std::uniform_int_distribution(0, 1), column);
      for (Index row = 0; column == 0 && row < 2000; ++row)
        values[row] = static_cast<double>(row < 1000 ? 2 * row : row % 50);
      return values;
    });
  }
}

TEST_P(KMeansStep, IsExactWhereDotProductsCancel) {
  // Two tight groups far apart: at some of these gaps few rows are left undecided, and at others all.
  for (const double gap : {1.0, 3.0, 10.0, 30.0, 100.0, 1e3, 1e5}) {
    for (const auto& [columns, k] : {std::pair{24, 40}, {80, 70}}) {
      expectExactPasses(executor(), columns, k, [gap](int column) {
        Doubles values = sample<double>(4000, std::normal_distribution(), column);
        for (Index row = 0; row < 4000; row += 2) values[row] += gap;
        return values;
      });
    }
  }
}

}  // namespace
}  // namespace warplens::test
