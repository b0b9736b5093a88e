#include <format>
#include <numeric>

#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "app/model/positions.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "base/heights.hpp"
#include "compute/expression/evaluate.hpp"
#include "compute/groups/split.hpp"
#include "compute/histogram/weighted.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

struct Counted {
  Column column;
  Index rows = 0;
  HistogramParameters parameters;
  Normalize normalize = Normalize::none;
  Histogram histogram;
  std::optional<Groups> groups;
  /// The split counts are empty without groups.
  SplitCounts split;
  /// If there are weights, their sums replace the counts.
  std::optional<Column> weights;
  std::vector<double> sums;
  model::SplitSums splitSums;
  /// This many rows are in the range, but have a missing weight.
  Index unweighted = 0;
};

Column chooseColumn(const Executor& executor, const Value& data, const Json& parameters,
                    const RunContext& context) {
  if (const auto* volume = std::get_if<Volume>(&data)) {
    return {.name = "Voxel value",
            .values = valuesWithin(executor, volume->values, regionOf(executor, context))};
  }
  const auto& table = std::get<Table>(data);
  if (const auto name = optionalAt<std::string>(parameters, "column"))
    return namedColumn(table, *name, "column");
  const std::vector<Column> numeric = numericColumns(table);
  return numeric.empty() ? table.columns.front() : numeric.front();
}

HistogramParameters binningOf(const Executor& executor, const Column& column, const Json& parameters) {
  if (column.kind == ColumnKind::text) return {.cumulative = parameters["cumulative"]};
  const Json& range = parameters["range"];
  const auto end = [&](int which) {
    return model::readPosition(describeColumn(column), range[which], "range");
  };
  HistogramParameters binning{
      .bins = optionalAt<Index>(parameters, "bins"),
      .range = range.is_null() ? std::nullopt : std::optional(Interval{end(0), end(1)}),
      .closed = parameters["closed"] == "right" ? Closed::right : Closed::left,
      .cumulative = parameters["cumulative"],
      .logarithmic = parameters["log"] && column.kind == ColumnKind::number};
  if (!binning.range && parameters["bulk"] && !binning.logarithmic)
    binning.range = rangeWithoutFarValues(executor, column);
  return binning;
}

Groups groupsToSplitBy(const Executor& executor, const Value& data, const std::string& name) {
  const auto* table = std::get_if<Table>(&data);
  if (table == nullptr) throw ParameterError("split", "a volume has no column to split by");
  const Column column = namedColumn(*table, name, "split");
  if (!canGroup(executor, column)) {
    throw ParameterError(
        "split",
        std::format("column \"{}\" has no groups; choose clusters, text or small whole numbers", name));
  }
  return shownGroups(executor, column);
}

Index countUnweighted(const Executor& executor, const Counted& counted, const Array& weights) {
  if (summarize(executor, weights).missing == 0) return 0;
  const Column lacking = derive(executor, {{{"weight", weights}}}, {"number(ismissing(weight))"});
  const std::vector<double> sums = weighHistogram(executor, counted.column.values, lacking.values,
                                                  counted.histogram, counted.parameters, {})
                                       .front();
  return std::llround(counted.parameters.cumulative ? sums.back() : std::reduce(sums.begin(), sums.end()));
}

Counted count(const Executor& executor, const Value& data, const Json& parameters,
              const RunContext& context) {
  const Column column = chooseColumn(executor, data, parameters, context);
  const Index rows = totalSize(executor, column.values);
  if (summarize(executor, column.values).missing == rows) {
    throw Error(kindOf(data) == DataKind::volume
                    ? "the volume is empty: every voxel is missing"
                    : std::format("column \"{}\" is empty: it has no value to count", column.name));
  }
  Counted counted{.column = column, .rows = rows, .parameters = binningOf(executor, column, parameters)};
  if (parameters["normalize"] != "count")
    counted.normalize = parameters["normalize"] == "share" ? Normalize::share : Normalize::density;
  counted.histogram = column.kind == ColumnKind::text
                          ? countCategories(executor, column, counted.parameters.cumulative)
                          : histogram(executor, column.values, counted.parameters);
  if (const auto name = optionalAt<std::string>(parameters, "split")) {
    counted.groups = groupsToSplitBy(executor, data, *name);
    counted.split = splitHistogram(executor, column.values, counted.histogram, counted.parameters,
                                   counted.groups->view());
  }
  if (const auto name = optionalAt<std::string>(parameters, "weight");
      name && kindOf(data) == DataKind::table) {
    const Array& weights = counted.weights.emplace(weightColumn(std::get<Table>(data), *name)).values;
    const auto weigh = [&](const GroupsView& groups) {
      return weighHistogram(executor, column.values, weights, counted.histogram, counted.parameters, groups);
    };
    counted.sums = weigh({}).front();
    counted.unweighted = countUnweighted(executor, counted, weights);
    if (counted.groups) counted.splitSums = weigh(counted.groups->view());
  }
  return counted;
}

/// The edges of dates are timestamps, since they fall within days.
Column edgeColumn(const Executor& executor, const std::string& name, const Column& column,
                  std::span<const double> edges) {
  if (!holdsTimes(column.kind))
    return {name, Array(executor.upload(std::vector(edges.begin(), edges.end())))};
  std::vector<Index> microseconds(edges.size());
  std::ranges::transform(edges, microseconds.begin(),
                         [&](double edge) { return std::llround(edge * secondsPerUnit(column.kind) * 1e6); });
  return {.name = name,
          .values = Array(executor.upload(microseconds), {}, {.slope = 1e-6}),
          .kind = ColumnKind::timestamp,
          .timeZone = column.timeZone};
}

std::string countName(const Counted& counted) {
  return counted.weights ? "total " + counted.weights->name : "count";
}

Table tabulate(const Executor& executor, const Counted& counted) {
  const Column& column = counted.column;
  const Histogram& bins = counted.histogram;
  const Column counts{
      .name = countName(counted),
      .values = counted.weights ? Array(executor.upload(counted.sums)) : Array(executor.upload(bins.counts))};
  if (column.kind == ColumnKind::text) {
    std::vector<std::int32_t> codes(bins.counts.size());
    std::iota(codes.begin(), codes.end(), 0);
    Table table{{column.withValues(Array(executor.upload(codes)))}};
    table.append(counts);
    return table;
  }
  const std::span<const double> edges = bins.edges;
  return {{edgeColumn(executor, "from", column, edges.first(edges.size() - 1)),
           edgeColumn(executor, "to", column, edges.subspan(1)), counts}};
}

TextGrid listBins(const Counted& counted) {
  const Column& column = counted.column;
  const Histogram& bins = counted.histogram;
  const bool byCategory = column.kind == ColumnKind::text;
  TextGrid grid{{byCategory ? "category" : "bin", countName(counted)}};
  for (std::size_t bin = 0; bin < bins.counts.size(); ++bin) {
    const auto edge = [&](std::size_t at) {
      return holdsTimes(column.kind) ? toString(model::positionToJson(describeColumn(column), bins.edges[at]))
                                     : formatNumber(bins.edges[at]);
    };
    grid.push_back({byCategory ? std::string((*column.dictionary)[bin])
                               : std::format("{} to {}", edge(bin), edge(bin + 1)),
                    counted.weights ? formatNumber(counted.sums[bin], 10) : formatCount(bins.counts[bin])});
  }
  return grid;
}

/// Adds the normalised heights and each group's counts to the report and the output.
void addSeries(const Executor& executor, const Counted& counted, const std::string& heightName, Json& report,
               Table& output) {
  const auto addHeights = [&](const std::vector<Index>& counts, const std::vector<double>& sums,
                              const std::string& suffix, Json& entry) {
    if (counted.weights) entry["counts"] = sums;
    if (counted.normalize == Normalize::none) return;
    const auto heights =
        normalizedSums(counted.weights ? sums : std::vector<double>(counts.begin(), counts.end()),
                       counted.histogram.edges, counted.normalize, counted.parameters.cumulative);
    entry["normalized"] = heights;
    output.append({heightName + suffix, Array(executor.upload(heights))});
  };
  addHeights(counted.histogram.counts, counted.sums, "", report);
  if (!counted.groups) return;
  const Groups& groups = *counted.groups;
  for (std::size_t group = 0; group < counted.split.size(); ++group) {
    const bool isRest = group == groups.list.size();
    if (isRest ? groups.others + groups.missing == 0
               : groups.list[group].rows == 0 && !groups.column.holdsClusters)
      continue;
    const std::string suffix =
        isRest ? " of the rest"
               : std::format(" of {}", groups.list[group].label.empty() ? groups.list[group].name
                                                                        : groups.list[group].label);
    Json entry{{"name", isRest ? Json() : Json(groups.list[group].name)}, {"counts", counted.split[group]}};
    const std::vector<double> sums = counted.weights ? counted.splitSums[group] : std::vector<double>();
    output.append({countName(counted) + suffix, counted.weights
                                                    ? Array(executor.upload(sums))
                                                    : Array(executor.upload(counted.split[group]))});
    addHeights(counted.split[group], sums, suffix, entry);
    report["groups"].push_back(std::move(entry));
  }
}

model::HistogramData viewOf(const Counted& counted) {
  model::HistogramData view{.column = describeColumn(counted.column),
                            .rows = counted.rows,
                            .closed = counted.parameters.closed,
                            .cumulative = counted.parameters.cumulative,
                            .normalize = counted.normalize,
                            .histogram = counted.histogram,
                            .split = counted.split,
                            .logarithmic = counted.parameters.logarithmic,
                            .weight = counted.weights ? counted.weights->name : "",
                            .sums = counted.sums,
                            .splitSums = counted.splitSums,
                            .unweighted = counted.unweighted};
  view.column.categories = categoriesOf(counted.column);
  if (counted.groups) view.groups = describeGroups(*counted.groups);
  return view;
}

Result runHistogram(const Executor& executor, const Value& data, const Json& parameters,
                    const RunContext& context) {
  const Counted counted = count(executor, data, parameters, context);
  const Column& column = counted.column;
  const Histogram& bins = counted.histogram;

  Json report{{"column", column.name}, {"edges", bins.edges}, {"counts", bins.counts},
              {"below", bins.below},   {"above", bins.above}, {"missing", bins.missing}};
  if (kindOf(data) == DataKind::volume) report.erase("column");
  if (counted.weights) report["unweighted"] = counted.unweighted;
  if (column.kind == ColumnKind::text)
    report["categories"] = std::vector(column.dictionary->begin(), column.dictionary->end());

  Table output = tabulate(executor, counted);
  addSeries(executor, counted, parameters["normalize"], report, output);
  const Index all = counted.rows;
  const auto edgeAsJson = [&](double edge) {
    return column.kind == ColumnKind::text ? Json() : model::positionToJson(describeColumn(column), edge);
  };
  const Json range = Json::array({edgeAsJson(bins.edges.front()), edgeAsJson(bins.edges.back())});
  const bool hasFoundRange = counted.parameters.range && parameters["range"].is_null();
  return {.report = std::move(report),
          .headlines = {{column.kind == ColumnKind::text ? "Categories" : "Bins",
                         formatCount(std::ssize(bins.counts))},
                        {"Counted",
                         formatShare(all - bins.below - bins.above - bins.missing - counted.unweighted, all)},
                        {"Below range", formatShare(bins.below, all)},
                        {"Above range", formatShare(bins.above, all)},
                        {counted.unweighted > 0 ? "No value or weight" : "Missing",
                         formatShare(bins.missing + counted.unweighted, all)}},
          .chosen = {{"bins", bins.counts.size()}, {"range", range}},
          .settled = hasFoundRange ? Json{{"range", range}} : Json::object(),
          .unused = column.kind == ColumnKind::text
                        ? std::vector<std::string>{"bins", "range", "closed", "bulk", "log"}
                        : std::vector<std::string>{},
          .details = [counted] { return listBins(counted); },
          .output = ownShare(executor, output),
          .view = viewOf(counted),
          .counted = CountedColumn{column, counted.parameters, counted.groups, counted.weights}};
}

Json suggestHistogram(const Executor& executor, const Value& data) {
  const auto* table = std::get_if<Table>(&data);
  const auto columns = table != nullptr ? columnsByInterest(executor, *table) : std::vector<Column>();
  return columns.empty() ? Json::object() : Json{{"column", columns.front().name}, {"bulk", true}};
}

}  // namespace

Analysis histogramAnalysis() {
  return {
      {.id = "histogram",
       .title = "Histogram",
       .help = "Count the values in equal bins, or a text column by category",
       .icon = "histogram",
       .shortcut = "Ctrl+1",
       .purpose = Purpose::chart,
       .keywords = "distribution frequency counts",
       .inputs = {{.accepts = {PortKind::table, PortKind::volume}}, withinInput()},
       .outputs = {{.kind = PortKind::table}},
       .fields = {{.id = "column",
                   .label = "Column",
                   .help = "The column to count; the first numeric one by default",
                   .kind = FieldKind::column,
                   .acceptsText = true,
                   .alias = "columns"},
                  {.id = "bins",
                   .label = "Bins",
                   .help = "How many bins; chosen from the data by default",
                   .kind = FieldKind::integer,
                   .min = 1,
                   .max = maxHistogramBins,
                   .sliderMax = 300},
                  {.id = "range",
                   .label = "Range",
                   .help = "The first and the last edge; the minimum and maximum by default",
                   .kind = FieldKind::number,
                   .count = 2,
                   .acceptsTimes = true,
                   .clearedBy = "column"},
                  {.id = "bulk",
                   .label = "Leave out far values",
                   .help = "With no range, span the bulk of the values, and count the rest as below or above",
                   .defaultValue = false,
                   .inForm = false,
                   .tablesOnly = true},
                  {.id = "log",
                   .label = "Logarithmic bins",
                   .help = "Make each bin the same number of times wider than the one before",
                   .defaultValue = false,
                   .tablesOnly = true},
                  weightField("Add up this column in each bin, in place of counting rows"),
                  {.id = "split",
                   .label = "Split by",
                   .help = "Count each cluster of this column apart, or each of its ten commonest values",
                   .kind = FieldKind::column,
                   .noneLabel = "Nothing",
                   .acceptsText = true},
                  {.id = "normalize",
                   .label = "Height",
                   .help = "Also give each bin's share of the counted values, or that share over its width",
                   .kind = FieldKind::choice,
                   .defaultValue = "count",
                   .choices = {{"count", "Count"}, {"share", "Share"}, {"density", "Density"}}},
                  {.id = "closed",
                   .label = "Edge value",
                   .help = "Which end of a bin belongs to it",
                   .kind = FieldKind::choice,
                   .defaultValue = "left",
                   .choices = {{"left", "In the upper bin"}, {"right", "In the lower bin"}}},
                  {.id = "cumulative",
                   .label = "Cumulative",
                   .help = "Each count includes those of the bins before it",
                   .defaultValue = false}},
       .views = {{.kind = ViewKind::histogram,
                  .fields = {{Role::column, "column"},
                             {Role::range, "range"},
                             {Role::bulk, "bulk"},
                             {Role::logarithmic, "log"}}}},
       .hasButton = true,
       .isLive = true,
       .isAddedOnOpening = true},
      runHistogram,
      suggestHistogram};
}

}  // namespace warplens::analyses
