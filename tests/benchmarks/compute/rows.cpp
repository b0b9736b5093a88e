// Selecting, ordering, matching and shrinking rows.
#include "compute/expression/evaluate.hpp"
#include "compute/generate/generate.hpp"
#include "compute/match/match.hpp"
#include "compute/rows/order.hpp"
#include "compute/shrink/shrink.hpp"
#include "compute/summary/quantiles.hpp"
#include "tests/benchmarks/awkward.hpp"
#include "tests/benchmarks/compute/workload.hpp"

namespace warplens::bench {
namespace {

auto selecting(const char* condition, bool (*holds)(double x, double y), bool isAwkward = false) {
  return [=](const Bench& bench) {
    Table table = generateBlobs(bench.executor, bench.scaled(billion), 2, 1, 0, seed);
    if (isAwkward) table = awkward(bench.executor, table);
    return trialOf(
        2 * table.columns[0].values.bytes().size() + table.rows(),
        [=] { return selectRows(bench.executor, table, {condition}); },
        [=](const Selection& found) {
          const std::vector<HostValues> points = hostColumns(bench.executor, table.columns);
          const HostValues flags(bench.executor, Array(found.flags));
          return holdsForAll(table.rows(), [&](Index row) {
            return (flags[row] == 1) == holds(points[0][row], points[1][row]);
          });
        });
  };
}

bool isInBox(double x, double y) {
  return std::abs(x) <= 1 && y >= 0 && y <= 2;
}

constexpr const char* octagon =
    "inside(x, y, -1,-0.5, -1,0.5, -0.5,1, 0.5,1, 1,0.5, 1,-0.5, 0.5,-1, -0.5,-1)";

/// A polygon holds its left and lower sides.
bool isInOctagon(double x, double y) {
  return x >= -1 && x < 1 && y >= -1 && y < 1 && x + y >= -1.5 && x + y < 1.5 && x - y >= -1.5 && x - y < 1.5;
}

Trial quartiles(const Bench& bench) {
  const Array values = generateNormal(bench.executor, bench.scaled(billion), seed).columns[0].values;
  const std::vector shares{0.25, 0.5, 0.75};
  return trialOf(
      values.bytes().size(), [=] { return quantiles(bench.executor, values, values.size(), shares); },
      [=](const std::vector<double>& found) {
        const HostValues host(bench.executor, values);
        return std::ranges::equal(shares, found, [&](double share, double quantile) {
          const auto rank = static_cast<Index>(share * static_cast<double>(host.size() - 1));
          return countWhere(host.size(), [&](Index row) { return host[row] < quantile; }) <= rank + 1 &&
                 countWhere(host.size(), [&](Index row) { return host[row] <= quantile; }) > rank;
        });
      });
}

Trial sorting(const Bench& bench) {
  const Array values = generateNormal(bench.executor, bench.scaled(billion / 10), seed).columns[0].values;
  return trialOf(
      12 * values.size(), [=] { return sortedRows(bench.executor, values, false); },
      [=](const Buffer<Index>& found) {
        const HostValues host(bench.executor, values);
        const HostValues rows(bench.executor, Array(found));
        const auto at = [&](Index place) {
          return std::pair(host[static_cast<Index>(rows[place])], rows[place]);
        };
        return rows.size() == host.size() &&
               holdsForAll(rows.size() - 1, [&](Index place) { return at(place) < at(place + 1); });
      });
}

Trial matching(const Bench& bench) {
  constexpr int length = 256;
  const PackedBits bits = packBits(
      bench.executor, generateBits(bench.executor, bench.scaled(billion / 100), length, seed).columns);
  return trialOf(
      bits.rows * (length / 8 + 4), [=] { return match(bench.executor, bits, std::string(length, '1')); },
      [=](const MatchResult& found) {
        const std::vector<std::uint64_t> words = bench.executor.download(bits.words);
        const HostValues scores(bench.executor, found.equalBits);
        return holdsForAll(bits.rows, [&](Index row) {
          int ones = 0;
          for (Index word = row; word < std::ssize(words); word += bits.rows)
            ones += std::popcount(words[word]);
          return scores[row] == ones;
        });
      });
}

using Line = std::array<double, 10>;

auto shrinking(const char* formula, double (*thresholdOf)(const Line& ascending)) {
  return [=](const Bench& bench) {
    const Table table = generateUniform(bench.executor, bench.scaled(billion / 100), Line().size(), seed);
    return trialOf(
        8 * table.rows() * std::ssize(table.columns),
        [=] { return shrink(bench.executor, table.columns, {formula}, Along::rows); },
        [=](const std::vector<Column>& found) {
          const std::vector<HostValues> before = hostColumns(bench.executor, table.columns);
          const std::vector<HostValues> after = hostColumns(bench.executor, found);
          return holdsForAll(table.rows(), [&](Index row) {
            Line line{};
            std::ranges::transform(before, line.begin(),
                                   [&](const HostValues& column) { return column[row]; });
            std::ranges::sort(line);
            return std::ranges::equal(before, after, [&](const HostValues& from, const HostValues& to) {
              return to[row] == static_cast<float>(std::max(from[row] - thresholdOf(line), 0.0));
            });
          });
        });
  };
}

}  // namespace

Workloads rowWorkloads() {
  return {{"select-box", selecting("-1 <= x <= 1 and 0 <= y <= 2", isInBox)},
          {"select-lasso", selecting(octagon, isInOctagon)},
          {"select-lasso-float64", selecting(octagon, isInOctagon, true)},
          {"quartiles", quartiles},
          {"sort", sorting},
          {"match", matching},
          {"shrink", shrinking("min^2 - max", [](const Line& line) { return line[0] * line[0] - line[9]; })},
          {"shrink-median", shrinking("median", [](const Line& line) { return (line[4] + line[5]) / 2; })}};
}

}  // namespace warplens::bench
