#include "app/analyses/support/columns.hpp"

#include <numeric>

#include "app/analyses/support/measure_column.hpp"
#include "app/engine/queries/handlers.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::engine {
namespace {

/// Gives the usual histogram, with neighbouring bins averaged until they fit.
std::vector<double> smallHistogram(const Executor& executor, const Column& column) {
  std::vector<Index> counts;
  try {
    executor.shards().together([&] {
      const HistogramParameters bulk{.range = analyses::rangeWithoutFarValues(executor, column)};
      counts = (column.kind == ColumnKind::text ? countCategories(executor, column)
                                                : histogram(executor, column.values, bulk))
                   .counts;
    });
  } catch (const Error&) {
    return {};  // It has no values, or none that bins can hold. Its own histogram says which.
  }
  constexpr Index mostBars = 22;
  const Index bins = std::ssize(counts);
  const Index bars = std::min(bins, mostBars);
  std::vector<double> heights;
  double tallest = 1;
  for (Index bar = 0; bar < bars; ++bar) {
    const auto first = counts.begin() + bar * bins / bars;
    const auto last = counts.begin() + (bar + 1) * bins / bars;
    heights.push_back(static_cast<double>(std::reduce(first, last)) / static_cast<double>(last - first));
    tallest = std::max(tallest, heights.back());
  }
  for (double& height : heights) height /= tallest;
  return heights;
}

}  // namespace

model::CountSelectionQuery::Answer answer(const QueryContext& context,
                                          const model::CountSelectionQuery& query) {
  return selectionOf(context.executor, context.snapshot, query.table, query.condition).selection.count;
}

model::ColumnFactsQuery::Answer answer(const QueryContext& context, const model::ColumnFactsQuery& query) {
  const auto& [executor, snapshot, settings] = context;
  std::vector<model::ColumnFacts> facts;
  for (const std::string& name : query.columns) {
    executor.report("", std::ssize(facts), std::ssize(query.columns));
    const auto [column, info] = columnOf(snapshot.table(query.table), name);
    facts.push_back({info.key, summarize(executor, column.values).missing, smallHistogram(executor, column)});
  }
  return facts;
}

model::StatisticsQuery::Answer answer(const QueryContext& context, const model::StatisticsQuery& query) {
  const Executor& executor = context.executor;
  const Snapshot& snapshot = context.snapshot;
  const std::optional<KeyedSelection> selected =
      shownSelection(executor, snapshot, query.table, query.condition);
  std::vector<model::ColumnStatistics> lines;
  for (const std::string& name : query.columns) {
    executor.report("", std::ssize(lines), std::ssize(query.columns));
    const NamedColumn one = columnOf(snapshot.table(query.table), name);
    const auto measureAll = [&] { return analyses::measureColumn(executor, one.column); };
    lines.push_back({name, *snapshot.memo(one.info.maker.value_or(query.table))
                                .get(context.executor, "statistics of " + name, one.info.key, measureAll)});
    if (selected) lines.back().selected = analyses::measureColumn(executor, one.column, filterOf(selected));
  }
  return lines;
}

}  // namespace warplens::engine
