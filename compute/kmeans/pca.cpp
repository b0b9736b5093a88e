#include "compute/kmeans/pca.hpp"

#include <format>
#include <numeric>

#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/backend/loops.hpp"
#include "compute/kmeans/points.hpp"
#include "compute/kmeans/review_rules.hpp"

namespace warplens {
namespace {

using Matrix = std::vector<std::vector<double>>;

/// A coordinate times its column's entry in `lengths` is a length in the user's space.
Matrix covarianceOf(const Executor& executor, const clustering::Points& points,
                    const std::vector<double>& lengths) {
  const int columns = points.view.columns;
  const Index pairs = Index{columns} * columns;
  const int highBits = summandBits(points.complete);
  const int lowBits = std::min(highBits, summandBits(1) - highBits);
  const clustering::SumProducts rule{points.view, std::ldexp(1.0F, highBits + lowBits), lowBits};
  const std::vector<Index> sums =
      tally(executor, points.view.stride / clustering::SumProducts::run * pairs, rule.slots(), rule);

  Matrix covariance(columns, std::vector<double>(columns));
  for (int a = 0; a < columns; ++a) {
    for (int b = a; b < columns; ++b) {
      const Index slot = clustering::SumProducts::slot(a, b);
      const Int128 sum = (Int128{sums[slot]} << lowBits) + sums[slot + 1];
      const double meanProduct =
          static_cast<double>(sum) / rule.unitsPerProduct / static_cast<double>(points.complete);
      covariance[a][b] = covariance[b][a] =
          (meanProduct - points.axes[a].meanCoordinate() * points.axes[b].meanCoordinate()) * lengths[a] *
          lengths[b];
    }
  }
  return covariance;
}

/// Jacobi's rotations. Leaves the eigenvalues on the diagonal, and gives an eigenvector for each.
Matrix diagonalize(const Executor& executor, Matrix& matrix) {
  const std::size_t size = matrix.size();
  Matrix vectors(size, std::vector<double>(size));
  for (std::size_t i = 0; i < size; ++i) vectors[i][i] = 1;
  for (bool rotated = true; std::exchange(rotated, false);) {
    for (std::size_t p = 0; p < size; ++p) {
      executor.checkStop();
      for (std::size_t q = p + 1; q < size; ++q) {
        // Judged by its own two variances and not by the largest, a small column keeps all of its digits.
        if (std::abs(matrix[p][q]) <=
            1e-14 * std::sqrt(std::abs(matrix[p][p])) * std::sqrt(std::abs(matrix[q][q])))
          continue;
        rotated = true;
        const double angle = std::atan(2 * matrix[p][q] / (matrix[q][q] - matrix[p][p])) / 2;
        const auto rotate = [cosine = std::cos(angle), sine = std::sin(angle)](double& a, double& b) {
          std::tie(a, b) = std::pair(cosine * a - sine * b, sine * a + cosine * b);
        };
        for (std::size_t i = 0; i < size; ++i) rotate(matrix[p][i], matrix[q][i]);
        for (std::size_t i = 0; i < size; ++i) rotate(matrix[i][p], matrix[i][q]);
        matrix[p][q] = matrix[q][p] = 0;  // What rounding leaves here would be rotated for ever.
        for (std::size_t i = 0; i < size; ++i) rotate(vectors[p][i], vectors[q][i]);
      }
    }
  }
  return vectors;
}

Array project(const Executor& executor, const clustering::Points& points, std::vector<double> weights,
              const std::vector<double>& lengths) {
  double offset = 0;
  for (std::size_t column = 0; column < weights.size(); ++column) {
    weights[column] *= lengths[column];
    offset -= weights[column] * points.axes[column].meanCoordinate();
  }
  const auto deviceWeights = executor.upload(weights);
  const auto scores = executor.allocate<float>(points.view.rows);
  forEach(executor, scores.size(),
          clustering::Project{points.view, deviceWeights.data(), offset, scores.data()});
  return Array(scores);
}

}  // namespace

std::vector<PrincipalComponent> principalComponents(const Executor& executor,
                                                    const std::vector<Column>& columns, bool standardize,
                                                    int count) {
  constexpr Index mostColumns = 1024;
  if (std::ssize(columns) < count || std::ssize(columns) > mostColumns) {
    throw ParameterError("columns", std::format("choose from {} to {} columns for {}", count,
                                                formatCount(mostColumns), formatCount(count, "component")));
  }
  const clustering::Points points = preparePoints(executor, columns, clustering::Scaling::eachToItsRange);
  std::vector<double> lengths;
  for (const clustering::Axis& axis : points.axes) {
    const double deviation = axis.spread.deviation;
    lengths.push_back(deviation > 0 ? 1 / (axis.scale * (standardize ? deviation : 1)) : 0);
  }
  // One common scale keeps the variances in range, and changes neither their shares nor the directions.
  std::vector<double> shortened = lengths;
  for (const double unit = scaleToUnit(std::ranges::max(lengths)); double& length : shortened) length *= unit;
  Matrix matrix = covarianceOf(executor, points, shortened);
  double total = 0;
  for (std::size_t i = 0; i < matrix.size(); ++i) total += matrix[i][i];
  const Matrix vectors = diagonalize(executor, matrix);

  std::vector<PrincipalComponent> components;
  components.reserve(vectors.size());

  for (std::size_t i = 0; i < vectors.size(); ++i) {
    components.push_back({vectors[i], total > 0 ? std::clamp(matrix[i][i] / total, 0.0, 1.0) : 0});
  }
  std::ranges::stable_sort(components, std::greater{}, &PrincipalComponent::share);
  components.resize(count);
  for (PrincipalComponent& component : components) {
    // Two standardised columns always tie, and rounding must not decide between them.
    const auto magnitude = [](double weight) { return std::round(std::abs(weight) * 1e4); };
    const double sign = std::copysign(1, std::ranges::max(component.loadings, {}, magnitude));
    for (double& weight : component.loadings) weight *= sign;
    component.scores = project(executor, points, component.loadings, lengths);
  }
  return components;
}

}  // namespace warplens
