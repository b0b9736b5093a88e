#include <format>
#include <numeric>

#include "app/project/analyses/analyses.hpp"
#include "app/project/columns.hpp"
#include "app/project/positions.hpp"
#include "base/error.hpp"
#include "base/format.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::project {
namespace {

Column chooseColumn(const Dataset& data, const Json& parameters) {
  if (const auto* volume = std::get_if<Volume>(&data))
    return {.name = "Voxel value", .values = volume->values};
  const auto& table = std::get<Table>(data);
  if (const auto name = optionalAt<std::string>(parameters, "column"))
    return namedColumn(table, *name, "column");
  const std::vector<Column> numeric = numericColumns(table);
  return numeric.empty() ? table.columns.front() : numeric.front();
}

HistogramParameters binningOf(const Column& column, const Json& parameters) {
  if (column.kind == ColumnKind::text) return {.cumulative = parameters["cumulative"]};
  const Json& range = parameters["range"];
  const auto end = [&](int which) { return readPosition(column, range[which], "range"); };
  return {.bins = optionalAt<Index>(parameters, "bins"),
          .range = range.is_null() ? std::nullopt : std::optional(Interval{end(0), end(1)}),
          .closed = parameters["closed"] == "right" ? Closed::right : Closed::left,
          .cumulative = parameters["cumulative"]};
}

Groups groupsToSplitBy(const Executor& executor, const Dataset& data, const std::string& name) {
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

HistogramPicture count(const Executor& executor, const Dataset& data, const Json& parameters) {
  const Column column = chooseColumn(data, parameters);
  if (summarize(executor, column.values).missing == column.values.size()) {
    throw Error(kindOf(data) == DataKind::volume
                    ? "the volume is empty: every voxel is missing"
                    : std::format("column \"{}\" is empty: it has no value to count", column.name));
  }
  HistogramPicture picture{.column = column, .parameters = binningOf(column, parameters)};
  if (parameters["normalize"] != "count")
    picture.normalize = parameters["normalize"] == "share" ? Normalize::share : Normalize::density;
  picture.histogram = column.kind == ColumnKind::text
                          ? countCategories(executor, column, picture.parameters.cumulative)
                          : histogram(executor, column.values, picture.parameters);
  if (const auto name = optionalAt<std::string>(parameters, "split")) {
    picture.groups = groupsToSplitBy(executor, data, *name);
    picture.split = splitHistogram(executor, column.values, picture.histogram, picture.parameters,
                                   picture.groups->view());
  }
  return picture;
}

/// The edges of dates are timestamps, since they fall within days.
Column edgeColumn(const Executor& executor, const std::string& name, const Column& counted,
                  std::span<const double> edges) {
  if (!holdsTimes(counted.kind))
    return {name, Array(executor.upload(std::vector(edges.begin(), edges.end())))};
  std::vector<Index> microseconds(edges.size());
  std::ranges::transform(edges, microseconds.begin(), [&](double edge) {
    return std::llround(edge * secondsPerUnit(counted.kind) * 1e6);
  });
  return {.name = name,
          .values = Array(executor.upload(microseconds), {}, {.slope = 1e-6}),
          .kind = ColumnKind::timestamp,
          .timeZone = counted.timeZone};
}

Table tabulate(const Executor& executor, const Column& column, const Histogram& counted) {
  const Column counts{.name = "count", .values = Array(executor.upload(counted.counts))};
  if (column.kind == ColumnKind::text) {
    std::vector<std::int32_t> codes(counted.counts.size());
    std::iota(codes.begin(), codes.end(), 0);
    Table table{{column.withValues(Array(executor.upload(codes)))}};
    table.append(counts);
    return table;
  }
  const std::span<const double> edges = counted.edges;
  return {{edgeColumn(executor, "from", column, edges.first(edges.size() - 1)),
           edgeColumn(executor, "to", column, edges.subspan(1)), counts}};
}

TextGrid listBins(const HistogramPicture& picture) {
  const Column& column = picture.column;
  const Histogram& counted = picture.histogram;
  const bool byCategory = column.kind == ColumnKind::text;
  TextGrid grid{{byCategory ? "category" : "bin", "count"}};
  for (std::size_t bin = 0; bin < counted.counts.size(); ++bin) {
    const auto edge = [&](std::size_t at) {
      return holdsTimes(column.kind) ? spell(spellPosition(column, counted.edges[at]))
                                     : formatNumber(counted.edges[at]);
    };
    grid.push_back(
        {byCategory ? column.dictionary->at(bin) : std::format("{} to {}", edge(bin), edge(bin + 1)),
         formatCount(counted.counts[bin])});
  }
  return grid;
}

/// Adds the normalised heights and each group's counts to the report and the output.
void addSeries(const Executor& executor, const HistogramPicture& picture, const std::string& heightName,
               Json& report, Table& output) {
  const auto addHeights = [&](const std::vector<Index>& counts, const std::string& suffix, Json& entry) {
    if (picture.normalize == Normalize::none) return;
    const auto heights =
        normalized(counts, picture.histogram.edges, picture.normalize, picture.parameters.cumulative);
    entry["normalized"] = heights;
    output.append({heightName + suffix, Array(executor.upload(heights))});
  };
  addHeights(picture.histogram.counts, "", report);
  if (!picture.groups) return;
  const Groups& groups = *picture.groups;
  for (std::size_t group = 0; group < picture.split.size(); ++group) {
    const bool isRest = group == groups.list.size();
    if (isRest && groups.others + groups.missing == 0) break;
    const std::string suffix = isRest ? " of the rest" : std::format(" of {}", groups.list[group].name);
    Json entry{{"name", isRest ? Json() : Json(groups.list[group].name)}, {"counts", picture.split[group]}};
    output.append({"count" + suffix, Array(executor.upload(picture.split[group]))});
    addHeights(picture.split[group], suffix, entry);
    report["groups"].push_back(std::move(entry));
  }
}

Result runHistogram(const Executor& executor, const Dataset& data, const Json& parameters,
                    const RunContext& /*context*/) {
  const HistogramPicture picture = count(executor, data, parameters);
  const Column& column = picture.column;
  const Histogram& counted = picture.histogram;

  Json report{{"column", column.name},  {"edges", counted.edges}, {"counts", counted.counts},
              {"below", counted.below}, {"above", counted.above}, {"missing", counted.missing}};
  if (kindOf(data) == DataKind::volume) report.erase("column");
  if (column.kind == ColumnKind::text) report["categories"] = *column.dictionary;

  Table output = tabulate(executor, column, counted);
  addSeries(executor, picture, parameters["normalize"], report, output);
  const Index all = column.values.size();
  const auto spellEdge = [&](double edge) {
    return column.kind == ColumnKind::text ? Json() : spellPosition(column, edge);
  };
  return {
      .report = std::move(report),
      .figures = {{column.kind == ColumnKind::text ? "Categories" : "Bins",
                   formatCount(std::ssize(counted.counts))},
                  {"Counted", formatShare(all - counted.below - counted.above - counted.missing, all)},
                  {"Below range", formatShare(counted.below, all)},
                  {"Above range", formatShare(counted.above, all)},
                  {"Missing", formatShare(counted.missing, all)}},
      .chosen = {{"bins", counted.counts.size()},
                 {"range", Json::array({spellEdge(counted.edges.front()), spellEdge(counted.edges.back())})}},
      .unused = column.kind == ColumnKind::text ? std::vector<std::string>{"bins", "range", "closed"}
                                                : std::vector<std::string>{},
      .details = [picture] { return listBins(picture); },
      .output = std::move(output),
      .picture = picture};
}

Json suggestHistogram(const Executor& executor, const Dataset& data) {
  const auto* table = std::get_if<Table>(&data);
  const auto columns = table != nullptr ? columnsByInterest(executor, *table) : std::vector<Column>();
  return columns.empty() ? Json::object() : Json{{"column", columns.front().name}};
}

}  // namespace

Analysis histogramAnalysis() {
  return {
      .id = "histogram",
      .title = "Histogram",
      .help = "Count the values in equal bins, or a text column by category",
      .accepts = {DataKind::table, DataKind::volume},
      .gives = DataKind::table,
      .pace = Analysis::Pace::live,
      .fields = {{.id = "column",
                  .label = "Column",
                  .help = "The column to count; the first numeric one by default",
                  .kind = FieldKind::column,
                  .acceptsText = true},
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
                  .fallback = "count",
                  .choices = {{"count", "Count"}, {"share", "Share"}, {"density", "Density"}}},
                 {.id = "closed",
                  .label = "Edge value",
                  .help = "Which end of a bin belongs to it",
                  .kind = FieldKind::choice,
                  .fallback = "left",
                  .choices = {{"left", "In the upper bin"}, {"right", "In the lower bin"}}},
                 {.id = "cumulative",
                  .label = "Cumulative",
                  .help = "Each count includes those of the bins before it",
                  .fallback = false}},
      .run = runHistogram,
      .suggest = suggestHistogram};
}

}  // namespace warplens::project
