#include "compute/relate/correlate.hpp"

#include <format>

#include "app/analyses/charts/chart.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

std::vector<model::ChartCell> cellsInOrder(const Matrix& r, const std::vector<int>& order) {
  std::vector<model::ChartCell> cells;
  for (const int row : order) {
    for (const int column : order) cells.push_back({.value = r[row][column]});
  }
  return cells;
}

/// Lists the pairs, the most strongly related first.
TextGrid strongestPairs(const Matrix& r, const std::vector<std::string>& names) {
  constexpr std::size_t listed = 100;
  std::multimap<double, std::vector<std::string>, std::greater<>> pairs;
  for (std::size_t row = 0; row < r.size(); ++row) {
    for (std::size_t column = row + 1; column < r.size(); ++column) {
      if (const double one = r[row][column]; !std::isnan(one))
        pairs.emplace(std::abs(one), std::vector{names[row], names[column], formatDecimals(one, 3)});
    }
  }
  TextGrid grid{{"column", "with", "r"}};
  std::ranges::copy(pairs | std::views::values | std::views::take(listed), std::back_inserter(grid));
  return grid;
}

Result runCorrelate(const Executor& executor, const Value& data, const Json& parameters,
                    const RunContext& /*context*/) {
  constexpr Index mostColumns = 500;
  const std::vector<Column> columns = chosenColumns(std::get<Table>(data), parameters);
  if (columns.size() < 2 || std::ssize(columns) > mostColumns)
    throw ParameterError("columns", std::format("choose from 2 to {} columns of numbers", mostColumns));
  std::vector<Array> arrays;
  for (const Column& column : columns) {
    if (column.kind == ColumnKind::text)
      throw ParameterError("columns", std::format("column \"{}\" is text", column.name));
    arrays.push_back(column.values);
  }
  const bool byRanks = parameters["method"] == "spearman";
  const CorrelationMethod method = byRanks ? CorrelationMethod::spearman : CorrelationMethod::pearson;
  const Matrix r = correlate(executor, arrays, method);
  const std::vector<int> order = relatedOrder(r);
  const std::vector<std::string> names = namesOf(columns);

  model::ChartAxis axis;
  for (const int column : order) axis.places.push_back({.label = names[column]});
  Table output{{textColumn(executor, "column", names)}};
  for (std::size_t column = 0; column < r.size(); ++column)
    output.append({names[column], Array(executor.upload(r[column]))});
  return {.report = {{"columns", names}, {"r", r}, {"order", order}},
          .headlines = {{"Columns", formatCount(std::ssize(columns))}},
          .details = [r, names] { return strongestPairs(r, names); },
          .output = ownShare(executor, output),
          .view = model::ChartData{.form = model::ChartForm::correlations,
                                   .across = axis,
                                   .split = axis,
                                   .measure = {.name = byRanks ? "Spearman's r" : "Pearson's r"},
                                   .cells = cellsInOrder(r, order)},
          .measureCells =
              [=](const Executor& later, RowFilter rows) {
                return cellsInOrder(correlate(later, arrays, method, rows), order);
              }};
}

Json suggestCorrelate(const Executor& executor, const Value& data) {
  constexpr std::size_t mostSuggested = 64;
  std::vector<std::string> names = namesOf(measurementColumns(executor, std::get<Table>(data)));
  names.resize(std::min(names.size(), mostSuggested));
  return names.size() < 2 ? Json() : Json{{"columns", names}};
}

}  // namespace

Analysis correlateAnalysis() {
  return {
      charting({.id = "correlate",
                .title = "Correlations",
                .help = "Show how strongly each pair of columns is related",
                .icon = "correlate",
                .keywords = "correlation matrix pearson spearman relation pairs",
                .fields = {columnsField("The columns to relate; all numeric ones by default"),
                           {.id = "method",
                            .label = "Method",
                            .help = "Pearson's r is of the values, and Spearman's of their ranks, which far "
                                    "values cannot sway",
                            .kind = FieldKind::choice,
                            .defaultValue = "pearson",
                            .choices = {{"pearson", "Pearson: values"}, {"spearman", "Spearman: ranks"}}}}}),
      runCorrelate, suggestCorrelate};
}

}  // namespace warplens::analyses
