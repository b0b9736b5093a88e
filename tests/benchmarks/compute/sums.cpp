// The passes that add up floats.
#include "compute/generate/generate.hpp"
#include "compute/kmeans/pca.hpp"
#include "compute/summary/spread.hpp"
#include "compute/summary/summary.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

/// Each run of a thousand rows has the numbers from 0 to 999, which a float has in quarters.
template <class T>
Array sawtooth(const Bench& bench) {
  return tabulate(bench.executor, bench.scaled(billion / 1000) * 1000, [](Index row) {
    return static_cast<T>(static_cast<T>(row % 1000) / (std::is_integral_v<T> ? 1 : 4));
  });
}

template <class T>
Trial summarizing(const Bench& bench) {
  const Array values = sawtooth<T>(bench);
  // An array remembers its summary, so each run makes a new one of the same bytes.
  return trialOf(
      values.bytes().size(), [=] { return summarize(bench.executor, Array(values.type(), values.bytes())); },
      [](const Summary& found) { return found.max > 0 && found.mean == found.max / 2; });
}

template <class T>
Trial spreading(const Bench& bench) {
  const Array values = sawtooth<T>(bench);
  return trialOf(
      values.bytes().size(), [=] { return measureSpread(bench.executor, values); },
      [](const Spread& found) { return std::abs(found.deviation - std::sqrt(999'999.0 / 12) / 4) < 1e-9; });
}

/// Two blobs that are far apart vary almost only along the line between them.
Trial projecting(const Bench& bench) {
  const Index rows = std::max<Index>(bench.scaled(billion / 100), 100);
  const Table table = generateBlobs(bench.executor, rows, 32, 2, 1000, seed);
  return trialOf(
      0, [=] { return principalComponents(bench.executor, table.columns, false, 2); },
      [](const std::vector<PrincipalComponent>& found) {
        return found[0].share > 0.999 && found[1].share > 0;
      });
}

}  // namespace

Workloads sumWorkloads() {
  return {{"summary", summarizing<float>},
          {"summary-float64", summarizing<double>},
          {"summary-int32", summarizing<std::int32_t>},
          {"spread", spreading<float>},
          {"spread-float64", spreading<double>},
          {"pca", projecting}};
}

}  // namespace warplens::bench
