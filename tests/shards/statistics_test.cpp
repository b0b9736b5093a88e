#include <gmock/gmock.h>

#include "compute/display/scatter.hpp"
#include "compute/histogram/weighted.hpp"
#include "compute/match/match.hpp"
#include "compute/relate/compare.hpp"
#include "compute/relate/correlate.hpp"
#include "compute/shrink/shrink.hpp"
#include "compute/summary/bulk.hpp"
#include "compute/summary/fingerprint.hpp"
#include "compute/summary/outliers.hpp"
#include "compute/summary/quantiles.hpp"
#include "compute/summary/sample.hpp"
#include "compute/summary/summary.hpp"
#include "compute/summary/weighted.hpp"
#include "tests/compute/messy_values.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/in_shards.hpp"

namespace warplens::test {
namespace {

using packing::Bytes;

/// The values must have no padding.
template <class... Values>
void note(Bytes& bytes, const Values&... values) {
  (packing::write(bytes, values), ...);
}

std::vector<Array> arraysOf(const Table& table) {
  std::vector<Array> arrays(table.columns.size());
  std::ranges::transform(table.columns, arrays.begin(), &Column::values);
  return arrays;
}

Array named(const Table& table, std::string_view name) {
  return table.find(name)->values;
}

Selection selectionOf(const Executor& executor, const Table& table) {
  const Array kept = named(table, "kept");
  const auto flags = kept.bytes().as<std::uint8_t>();
  return {flags, executor.shards().sum(std::ranges::count(executor.download(flags), 1))};
}

class ShardedStatistics : public BackendTest {
 protected:
  using Measure = std::function<void(const Executor&, const Table&, Bytes&)>;

  /// If it may fail, an error is an answer too.
  void expectTheSame(const Table& whole, const Measure& measure, bool mayFail = false) const {
    const auto answer = [&](const Executor& executor, const Table& table) {
      Bytes bytes;
      try {
        executor.shards().together([&] { measure(executor, table, bytes); });
      } catch (const Error& error) {
        EXPECT_TRUE(mayFail) << error.what();
        note(bytes, std::string(error.what()));
      }
      return bytes;
    };
    const Bytes expected = answer(executor(), whole);
    inShards(executor(), [&](const Executor& rank) {
      EXPECT_TRUE(answer(rank, shardOf(rank, whole)) == expected) << whole.rows() << " rows";
    });
  }

  void expectTheSameOnMessyTables(const Measure& measure) const {
    for (const Index size : {0, 1, 5, 300, 20'011}) expectTheSame(messyTable(size), measure, size <= 5);
  }

  [[nodiscard]] Table messyTable(Index size) const {
    const Doubles plain = uniformReals<double>(size, -1, 1, 1);
    const auto derived = [&](const std::string& name, const auto& cell) {
      std::vector<decltype(cell(Index{}, 0.0))> cells(size);
      for (Index row = 0; row < size; ++row) cells[row] = cell(row, plain[row]);
      return column(cells, name);
    };
    return {
        {column(plain, "plain"), column(ofManySizes<double>(size, -900, 900, 2), "wide"),
         column(uniformIntegers<std::uint8_t>(size, 0, 1, 3), "kept"),
         derived("weight", [](Index row, double x) { return row % 7 == 0 ? notANumber : std::exp(9 * x); }),
         derived("far", [](Index row, double x) { return static_cast<float>(row == 3 ? 1e30 : x); }),
         derived("close", [](Index, double x) { return 1.7e9 + x * 1e-6; }),
         derived("rising", [](Index row, double) { return row * 3; }),
         derived("skewed", [](Index, double x) { return x < 0.9 ? std::copysign(0.0, x) : x; }),
         derived("sparse", [](Index row, double x) { return row % 50 == 4 ? x : infinity; }),
         derived("late", [&](Index row, double x) {
           return row < size / 2 || x < -0.8 ? std::nullopt : std::optional(static_cast<std::int8_t>(4 * x));
         })}};
  }
};

WARPLENS_INSTANTIATE_ON_BOTH_BACKENDS(ShardedStatistics);

TEST_P(ShardedStatistics, SummariesAndSamples) {
  expectTheSameOnMessyTables([](const Executor& executor, const Table& table, Bytes& bytes) {
    const RowFilter kept = RowFilter::of(selectionOf(executor, table));
    for (const Array& values : arraysOf(table)) {
      const Summary summary = summarize(executor, values);
      const Spread spread = measureSpread(executor, values, kept);
      note(bytes, summary.missing, summary.mean, summary.whole, spread, bulkRange(executor, values),
           sampleFinite(executor, values, 100), leastPositive(executor, values),
           quantiles(executor, values, spread.count, {0, 0.1, 0.5, 1}, kept),
           deviationWithoutOutliers(executor, values, spread, kept).value_or(-1),
           weightedQuantiles(executor, values, named(table, "weight"), {0.1, 0.5}),
           weightedMean(executor, values, named(table, "weight")));
    }
  });
}

TEST_P(ShardedStatistics, Fingerprints) {
  expectTheSameOnMessyTables([](const Executor& executor, const Table& table, Bytes& bytes) {
    note(bytes, fingerprint(executor, table), fingerprint(executor.inPiecesOf(4096), table));
  });
  const Volume volume{{13, 7, 5}, array(anyValues<std::int16_t>(Index{13} * 7 * 5, 1))};
  const std::string expected = fingerprint(executor(), volume);
  inShards(executor(),
           [&](const Executor& rank) { EXPECT_EQ(fingerprint(rank, shardOf(rank, volume)), expected); });
}

TEST_P(ShardedStatistics, Histograms) {
  for (const char* name : {"plain", "wide", "sparse", "late"}) {
    expectTheSameOnMessyTables([&](const Executor& executor, const Table& table, Bytes& bytes) {
      for (const HistogramParameters& parameters :
           {HistogramParameters{}, {.bins = 5000, .logarithmic = true}}) {
        const Histogram counted = histogram(executor, named(table, name), parameters);
        note(bytes, counted.edges, counted.counts, counted.below, counted.above, counted.missing,
             weighHistogram(executor, named(table, name), named(table, "weight"), counted, parameters));
      }
    });
  }
}

TEST_P(ShardedStatistics, PearsonsR) {
  expectTheSameOnMessyTables([](const Executor& executor, const Table& table, Bytes& bytes) {
    constexpr auto method = CorrelationMethod::pearson;
    const RowFilter kept = RowFilter::of(selectionOf(executor, table));
    const std::vector<Array> whole{named(table, "plain"), named(table, "rising")};
    note(bytes, correlate(executor, arraysOf(table), method), correlate(executor, whole, method),
         correlate(executor, whole, method, kept),
         correlate(executor.inPiecesOf(4096), arraysOf(table), method, kept),
         fitLine(executor, named(table, "far"), named(table, "late"), kept));
  });
}

TEST_P(ShardedStatistics, SpearmansR) {
  expectTheSameOnMessyTables([](const Executor& executor, const Table& table, Bytes& bytes) {
    std::vector<Array> columns;
    for (const char* name : {"wide", "rising", "skewed", "sparse", "late"})
      columns.push_back(named(table, name));
    const RowFilter kept = RowFilter::of(selectionOf(executor, table));
    for (const RowFilter rows : {RowFilter{}, kept})
      note(bytes, correlate(executor, columns, CorrelationMethod::spearman, rows));
  });
}

TEST_P(ShardedStatistics, Comparisons) {
  for (const Index size : {1, 5, 20'011}) {
    Table whole = messyTable(size);
    Texts words;
    for (const int number : uniformIntegers(size, 0, 14, 4)) words.emplace_back(number, 'a');
    whole.append(column(words, "words"));
    expectTheSame(whole, [](const Executor& executor, const Table& table, Bytes& bytes) {
      std::vector<ComparableColumn> columns;
      columns.reserve(table.columns.size());
      for (const Column& one : table.columns) columns.push_back(prepareForComparing(executor, one));
      for (const Difference& one : compareRows(executor, columns, selectionOf(executor, table), {})) {
        note(bytes, one.separation, one.meanA, one.meanB, one.effect, one.p, one.sharesA, one.sharesB,
             one.categories);
      }
    });
  }
}

TEST_P(ShardedStatistics, Shrinking) {
  for (const Along along : {Along::rows, Along::columns}) {
    expectTheSameOnMessyTables([&](const Executor& executor, const Table& table, Bytes& bytes) {
      note(bytes,
           bytesOf(executor, Table{shrink(executor, table.columns, {"median + sorted(4) - mean"}, along)}));
    });
  }
}

TEST_P(ShardedStatistics, MatchesAndThePlacesOfTheirFaults) {
  const std::vector<Table> tables{
      {{column(Gappy<int>{1, 0, 0, {}, 1}, "a"), column(Doubles{0, 1, 0, 1, 1}, "b")}},
      {{column(Indices{0, 1, 1, 1, 5}, "a"), column(Doubles{1, 1, 1, 0.5, 1}, "b")}},
      {{column(Texts{"", "", "01", "11", "10"})}},
      {{column(Texts{"", "", "01", "11", "101"})}},
      {{column(Indices{10, 11, 11, 10, 11})}}};
  for (const Table& whole : tables) {
    const auto measure = [](const Executor& executor, const Table& table, Bytes& bytes) {
      const PackedBits bits = packBits(executor, table.columns);
      const MatchResult found = match(executor, bits, "10");
      note(bytes, found.rowsByScore, bytesOf(executor, found.equalBits));
      for (Index row = 0; row < 5; ++row) note(bytes, bitsOfRow(executor, bits, row));
    };
    expectTheSame(whole, measure, true);
  }
}

TEST_P(ShardedStatistics, ScatterPlots) {
  expectTheSameOnMessyTables([](const Executor& executor, const Table& table, Bytes& bytes) {
    const Viewport view{.x = {-0.5, 1}, .y = {-1, 1}, .width = 70, .height = 45};
    const ScatterData plain{named(table, "plain"), named(table, "skewed"), selectionOf(executor, table)};
    ScatterData shaded = plain;
    shaded.shades = named(table, "weight");
    ScatterData grouped = plain;
    grouped.groups = findGroups(executor, *table.find("late"), 3);
    grouped.layers = 2;
    for (const ScatterData& data : {plain, shaded, grouped}) {
      const DensityLevels grid = densityLevels(executor, data, view);
      note(bytes, grid.levels, grid.rows, grid.peak, grid.layers, grid.means,
           densityGrid(executor, data, view).counts);
      for (const auto& [x, y, group, shade, selected] : markers(executor, data, view))
        note(bytes, x, y, group, shade, selected);
    }
    const ScatterData tied{named(table, "late"), named(table, "kept")};
    note(bytes, groupMeans(executor, grouped), nearestRow(executor, plain, view).value_or(-1),
         nearestRow(executor, tied, view).value_or(-1));
  });
}

}  // namespace
}  // namespace warplens::test
