#include "compute/shrink/shrink.hpp"

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "base/format.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

/// The values of several columns, taken together.
struct Pool {
  Summary summary;
  Histogram histogram;

  [[nodiscard]] Json report() const {
    return {{"min", summary.min},         {"max", summary.max},       {"mean", summary.mean},
            {"missing", summary.missing}, {"edges", histogram.edges}, {"counts", histogram.counts}};
  }
  [[nodiscard]] std::string range() const {
    return summary.finite == 0
               ? "no values"
               : std::format("{} to {}", formatNumber(summary.min, 4), formatNumber(summary.max, 4));
  }
};

Summary summarizeAll(const Executor& executor, const std::vector<Column>& columns) {
  Summary all;
  for (const Column& column : columns) {
    const Summary one = summarize(executor, column.values);
    all.missing += one.missing;
    if (one.finite == 0) continue;
    all.finite += one.finite;
    all.min = std::fmin(all.min, one.min);
    all.max = std::fmax(all.max, one.max);
    const double weight = static_cast<double>(one.finite) / static_cast<double>(all.finite);
    all.mean = weight == 1 ? one.mean : std::lerp(all.mean, one.mean, weight);
  }
  return all;
}

Pool pool(const Executor& executor, const std::vector<Column>& columns) {
  Pool pooled{summarizeAll(executor, columns)};
  const Summary& all = pooled.summary;
  const HistogramParameters parameters{.bins = pleasantBinCount(all.finite), .range = defaultRange(all)};
  for (const Column& column : columns) {
    if (summarize(executor, column.values).finite == 0) continue;
    Histogram counted = histogram(executor, column.values, parameters);
    pooled.histogram.counts.resize(counted.counts.size());
    std::ranges::transform(counted.counts, pooled.histogram.counts, pooled.histogram.counts.begin(),
                           std::plus{});
    pooled.histogram.edges = std::move(counted.edges);
  }
  return pooled;
}

Result runShrink(const Executor& executor, const Value& data, const Json& parameters,
                 const RunContext& /*context*/) {
  Table table = std::get<Table>(data);
  const std::vector<Column> columns = chosenColumns(table, parameters);
  const std::vector<Column> shrunk = shrink(executor, columns, {parameters["threshold"], "threshold"},
                                            parameters["along"] == "rows" ? Along::rows : Along::columns);
  for (const Column& column : shrunk) *std::ranges::find(table.columns, column.name, &Column::name) = column;
  const Pool before = pool(executor, columns);
  const Pool after = pool(executor, shrunk);
  const Index rows = totalRows(executor, table);
  return {.report = {{"columns", namesOf(columns)},
                     {"rows", rows},
                     {"missing", after.summary.missing},
                     {"before", before.report()},
                     {"after", after.report()}},
          .headlines = {{"Matrix", formatCount(rows, "row") + " × " + formatCount(std::ssize(columns))},
                        {"Before", before.range()},
                        {"After", after.range()},
                        {"Missing after", formatShare(after.summary.missing, rows * std::ssize(columns))}},
          .output = table,
          .view = model::BeforeAfterData{before.histogram, after.histogram}};
}

Json suggestShrink(const Executor& executor, const Value& data) {
  return {{"columns", namesOf(measurementColumns(executor, std::get<Table>(data)))}};
}

}  // namespace

Analysis shrinkAnalysis() {
  return {{.id = "shrink",
           .title = "Shrink",
           .help = "Subtract a baseline or noise floor from each row or column; values below it become 0",
           .icon = "shrink",
           .shortcut = "Ctrl+7",
           .purpose = Purpose::clean,
           .keywords = "threshold denoise soft hard clip",
           .inputs = {{.accepts = {PortKind::table}}},
           .outputs = {{.kind = PortKind::table}},
           .fields = {{.id = "threshold",
                       .label = "Threshold",
                       .help = "What to subtract: an expression of each row's or column's min, max, sum, "
                               "mean, median and sorted(i)",
                       .kind = FieldKind::expression,
                       .defaultValue = "min^2 - max",
                       .words = thresholdWords()},
                      {.id = "along",
                       .label = "For each",
                       .help = "Whether each row or each column has a threshold of its own",
                       .kind = FieldKind::choice,
                       .defaultValue = "rows",
                       .choices = {{"rows", "Row"}, {"columns", "Column"}}},
                      columnsField("The columns of the matrix; all numeric ones by default")},
           .views = {{ViewKind::beforeAfter, "Before and after", "All values of the chosen columns"},
                     {ViewKind::rows, "Shrunk rows"}},
           .keepsAllColumns = true},
          runShrink,
          suggestShrink};
}

}  // namespace warplens::analyses
