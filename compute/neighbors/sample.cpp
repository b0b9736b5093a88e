#include "compute/neighbors/sample.hpp"

#include "compute/backend/loops.hpp"
#include "compute/neighbors/tree_rules.hpp"

namespace warplens::neighbors {

std::vector<Coordinates> samplePoints(const Executor& executor, const TreeView& tree) {
  const Index size = std::min<Index>(tree.count, 1024);
  const int columns = 2 * tree.pairs;
  const auto copies = executor.allocate<double>(size * columns);
  forEach(executor, copies.size(), CopySample{tree, size, copies.data()});
  const std::vector<double> values = executor.download(copies);
  std::vector<Coordinates> points;
  for (auto first = values.begin(); first != values.end(); first += columns)
    points.emplace_back(first, first + columns);
  return points;
}

Coordinates medianOf(const std::vector<Coordinates>& points) {
  Coordinates median(points.front().size());
  std::vector<double> values(points.size());
  for (std::size_t column = 0; column < median.size(); ++column) {
    std::ranges::transform(points, values.begin(), [&](const Coordinates& point) { return point[column]; });
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    median[column] = *middle;
  }
  return median;
}

}  // namespace warplens::neighbors
