// Histograms and density plots.
#include "compute/display/scatter.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/generate/generate.hpp"
#include "compute/groups/split.hpp"
#include "compute/rows/gather.hpp"
#include "compute/rows/order.hpp"
#include "tests/benchmarks/awkward.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

/// Of numpy.histogram's bins, the one that holds a value; negative for none.
Index binOf(double value, Interval range, Index bins) {
  if (std::isnan(value) || value < range.low || value > range.high) return -1;
  const double width = range.width() / static_cast<double>(bins);
  Index bin = std::min(static_cast<Index>((value - range.low) / width) + 1, bins - 1);
  while (value < static_cast<double>(bin) * width + range.low) --bin;
  return bin;
}

std::vector<Index> countBins(const HostValues& values, Interval range, Index bins, const auto& isCounted) {
  return tallyOnHost(values.size(), bins, [&](Index row, cpu::Sums counts) {
    if (const Index bin = binOf(values[row], range, bins); bin >= 0 && isCounted(row)) counts.add(bin, 1);
  });
}

constexpr Interval bellRange{0, 200};

Table bellCurve(const Bench& bench) {
  return generateNormal(bench.executor, bench.scaled(billion), seed);
}

/// Zero lies on an edge of the bins below, which is the slowest place to be.
Table zeros(const Bench& bench) {
  return {{{"x", Array(bench.executor.filled<float>(bench.scaled(billion)))},
           {"y", Array(bench.executor.filled<float>(bench.scaled(billion)))}}};
}

Table cloud(const Bench& bench) {
  return generateBlobs(bench.executor, bench.scaled(billion), 2, 1, 0, seed);
}

auto sorted(Table (*make)(const Bench&)) {
  return [make](const Bench& bench) {
    const Table table = make(bench);
    return gather(bench.executor, table, sortedRows(bench.executor, table.columns[0].values, false));
  };
}

auto inFloat64(const char* formula) {
  return
      [formula](const Bench& bench) { return Table{{derive(bench.executor, bellCurve(bench), {formula})}}; };
}

auto histogramOf(const std::function<Table(const Bench&)>& make, Index bins = 256,
                 Interval range = bellRange) {
  return [=](const Bench& bench) {
    const Array values = make(bench).columns[0].values;
    return trialOf(
        values.bytes().size(),
        [=] { return histogram(bench.executor, values, {.bins = bins, .range = range}); },
        [=](const Histogram& found) {
          return found.counts == countBins({bench.executor, values}, range, bins, [](Index) { return true; });
        });
  };
}

Trial histogramOfSelection(const Bench& bench) {
  const Table table = bellCurve(bench);
  const Array values = table.columns[0].values;
  const HistogramParameters parameters{.bins = 256, .range = bellRange};
  const Histogram whole = histogram(bench.executor, values, parameters);
  const Selection selection = selectRows(bench.executor, table, {"value > 100"});
  return trialOf(
      5 * values.size(),
      [=] { return splitHistogram(bench.executor, values, whole, parameters, {}, RowFilter::of(selection)); },
      [=](const SplitCounts& found) {
        const HostValues host(bench.executor, values);
        return found.front() == countBins(host, bellRange, 256, [&](Index row) { return host[row] > 100; });
      });
}

auto densityOf(const std::function<Table(const Bench&)>& make, Interval range = {-4, 4}) {
  return [=](const Bench& bench) {
    constexpr int side = 1024;
    const Table table = make(bench);
    const ScatterData data{table.columns[0].values, table.columns[1].values};
    return trialOf(
        2 * data.x.bytes().size(),
        [=] { return densityGrid(bench.executor, data, {range, range, side, side}); },
        [=](const DensityGrid& found) {
          const std::vector<HostValues> host = hostColumns(bench.executor, table.columns);
          return found.counts ==
                 tallyOnHost(table.rows(), Index{side} * side, [&](Index row, cpu::Sums counts) {
                   const Index column = binOf(host[0][row], range, side);
                   const Index line = binOf(host[1][row], range, side);
                   if (column >= 0 && line >= 0) counts.add(line * side + column, 1);
                 });
        });
  };
}

Table awkwardCloud(const Bench& bench) {
  return awkward(bench.executor, cloud(bench));
}

Table uniformSquare(const Bench& bench) {
  return generateUniform(bench.executor, bench.scaled(billion), 2, seed);
}

}  // namespace

Workloads countingWorkloads() {
  return {{"histogram", histogramOf(bellCurve)},
          {"histogram-4096", histogramOf(bellCurve, 4096)},
          {"histogram-equal", histogramOf(zeros, 256, {-100, 100})},
          {"histogram-sorted", histogramOf(sorted(bellCurve))},
          {"histogram-float64", histogramOf(inFloat64("value / 1"))},
          {"histogram-missing", histogramOf(inFloat64("sqrt(value - 80) ^ 2"))},
          {"histogram-selection", histogramOfSelection},
          {"density", densityOf(cloud)},
          {"density-float64", densityOf(awkwardCloud)},
          {"density-crowded", densityOf(cloud, {-40, 40})},
          {"density-equal", densityOf(zeros)},
          {"density-sorted", densityOf(sorted(cloud))},
          {"density-uniform", densityOf(uniformSquare, {0, 1})}};
}

}  // namespace warplens::bench
