// How columns go together, and what sets some rows apart.
#include "compute/expression/evaluate.hpp"
#include "compute/relate/compare.hpp"
#include "compute/relate/correlate.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

/// It is uniform from 0 to 1, and independent for each row and stream. The mixing is that of SplitMix64.
double noiseAt(Index row, Index stream) {
  auto bits = static_cast<std::uint64_t>(row * 128 + stream + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

/// It is several times the standard error of a share or a correlation of so many rows.
double toleranceFor(Index rows) {
  return 6 / std::sqrt(static_cast<double>(rows));
}

/// Columns whose numbers are equal modulo 4 share half of their variance, and the others none.
Trial correlating(const Bench& bench) {
  constexpr Index count = 64;
  const Index rows = bench.scaled(billion / 100);
  std::vector<Array> columns(count);
  for (Index i = 0; i < count; ++i) {
    columns[i] = tabulate(bench.executor, rows, [=](Index row) {
      return static_cast<float>(noiseAt(row, i) + noiseAt(row, count + i % 4));
    });
  }
  return trialOf(
      rows * count * 4, [=] { return correlate(bench.executor, columns, CorrelationMethod::pearson); },
      [=](const Matrix& r) {
        return holdsForAll(count * count, [&](Index cell) {
          const Index i = cell / count;
          const Index j = cell % count;
          return i == j ? r[i][j] == 1 : std::abs(r[i][j] - (i % 4 == j % 4 ? 0.5 : 0)) < toleranceFor(rows);
        });
      });
}

/// Side A is a scattered half of the rows, in which column i is shifted by i / 16 of its width.
template <class T>
Trial comparing(const Bench& bench) {
  constexpr Index count = 16;
  const Index rows = bench.scaled(billion / 10);
  const auto isInA = [](Index row) { return noiseAt(row, count) < 0.5; };
  const Array sides =
      tabulate(bench.executor, rows, [=](Index row) { return static_cast<std::uint8_t>(isInA(row)); });
  const Selection a = selectRows(bench.executor, {{{.name = "side", .values = sides}}}, {"side == 1"});
  std::vector<ComparableColumn> columns(count);
  for (Index i = 0; i < count; ++i) {
    const Array values = tabulate(bench.executor, rows, [=](Index row) {
      return static_cast<T>(noiseAt(row, i) + (isInA(row) ? static_cast<double>(i) / count : 0));
    });
    columns[i] = prepareForComparing(bench.executor, {.values = values});
  }
  return trialOf(
      rows * (count * Index{sizeof(T)} + 1),
      [=] { return compareRows(bench.executor, columns, a, std::nullopt); },
      [=](const std::vector<Difference>& found) {
        return holdsForAll(count, [&](Index i) {
          const auto isShift = [&](double figure) {
            return std::abs(figure - static_cast<double>(i) / count) < toleranceFor(rows);
          };
          return isShift(found[i].separation) && isShift(found[i].meanA - found[i].meanB) &&
                 isShift(found[i].effect / std::sqrt(12.0));
        });
      });
}

Trial fitting(const Bench& bench) {
  const Index rows = bench.scaled(billion / 10);
  const Array x = tabulate(bench.executor, rows, [](Index row) { return noiseAt(row, 0); });
  const Array y =
      tabulate(bench.executor, rows, [](Index row) { return 2 * noiseAt(row, 0) + noiseAt(row, 1); });
  return trialOf(
      rows * 16, [=] { return fitLine(bench.executor, x, y); },
      [=](const FittedLine& line) {
        return std::hypot(line.slope - 2, line.intercept - 0.5) < toleranceFor(rows);
      });
}

}  // namespace

Workloads relationWorkloads() {
  return {{"correlate", correlating},
          {"compare", comparing<float>},
          {"compare-float64", comparing<double>},
          {"fit-line", fitting}};
}

}  // namespace warplens::bench
