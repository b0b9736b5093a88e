#include "app/analyses/charts/chart.hpp"

#include <format>
#include <ranges>
#include <utility>

#include "app/analyses/support/columns.hpp"
#include "app/analyses/support/describe.hpp"
#include "app/model/measures.hpp"
#include "base/format.hpp"
#include "compute/backend/transfer.hpp"
#include "compute/rows/gather.hpp"
#include "compute/shards/exchange.hpp"

namespace warplens::analyses {
namespace {

/// The rows are grouped by the cells of a chart once, so that a selection only has to be measured.
struct CellGroups {
  Grouping grouping;
  /// The last counts the rows that have a value to measure.
  std::vector<Measure> measures;
  /// A cell without rows has no entry.
  std::map<Index, Index> groupOfCell;
  Index cells = 0;
  bool isAdditive = false;

  /// A chart has few groups, so every rank gets the measures of all.
  [[nodiscard]] Table measure(const Executor& executor, const std::vector<Measure>& wanted,
                              RowFilter rows = {}) const {
    return replicate(executor, aggregate(executor, grouping, wanted, rows));
  }

  [[nodiscard]] std::vector<model::ChartCell> cellsOf(const Executor& executor, const Table& measured) const {
    const auto onHost = std::get<Table>(toHost(executor, measured));
    std::vector<model::ChartCell> found(cells, {.value = isAdditive ? 0 : notANumber});
    for (const auto& [number, group] : groupOfCell) {
      const auto at = [&onHost, row = group](std::size_t column) {
        return onHost.columns[column].values.view().value(row);
      };
      model::ChartCell& cell = found[number];
      cell.rows = std::llround(at(measures.size() - 1));
      if (cell.rows > 0) cell.value = at(0);
      for (std::size_t part = 1; part + 1 < measures.size(); ++part) cell.box.at(part - 1) = at(part);
    }
    return found;
  }
};

const expression::Item& onlyItem(const std::vector<expression::Item>& items, const std::string& parameter) {
  if (items.size() != 1) throw UsageError(parameter, parameter + " must be one expression");
  return items.front();
}

/// Rows of no series get one of their own, which is added to the axis. A heat map leaves them out.
void assignCells(const Executor& executor, model::ChartData& chart, CellGroups& groups) {
  const auto keys = std::get<Table>(toHost(executor, replicate(executor, groups.grouping.keys)));
  const auto series = static_cast<Index>(chart.seriesCount());
  bool hasRest = false;
  for (Index group = 0; group < keys.rows(); ++group) {
    const ArrayView across = keys.columns.front().values.view();
    const ArrayView split = keys.columns.back().values.view();
    const bool isRest = split.isMissing(group);
    if (across.isMissing(group) || (isRest && chart.form == model::ChartForm::heatMap)) continue;
    hasRest = hasRest || isRest;
    const Index layer = isRest ? series : split.stored<Index>(group);
    groups.groupOfCell[(chart.split ? layer : 0) * std::ssize(chart.across.places) +
                       across.stored<Index>(group)] = group;
  }
  if (hasRest && chart.split) {
    const bool hasOthers = !chart.remarks.back().empty() || chart.split->isRegular;
    chart.split->places.push_back({.label = hasOthers ? "Others or missing" : "Missing", .isRest = true});
  }
}

/// The chart has one remark for each of its keys so far, which is empty unless that key is cut to its top
/// values.
void remarkOnRowsLeftOut(const Executor& executor, const CellGroups& groups, Index rows, Index listed,
                         model::ChartData& chart) {
  const bool isMatrix = chart.form == model::ChartForm::heatMap;
  const bool isCut = !chart.remarks.front().empty() || (isMatrix && !chart.remarks.back().empty());
  std::erase(chart.remarks, "");
  Index placed = listed;
  if (const Measure& counting = groups.measures.back();
      counting.statistic == Statistic::count && listed < rows) {
    const auto sizes = std::get<Table>(toHost(executor, groups.measure(executor, {{"rows"}})));
    placed = 0;
    for (const Index group : groups.groupOfCell | std::views::values)
      placed += sizes.columns.front().values.view().stored<Index>(group);
    const std::string name = counting.values.name.empty() ? "value" : counting.values.name;
    if (listed < placed)
      chart.remarks.push_back(std::format("{} with no {}", formatCount(placed - listed, "row"), name));
  }
  if (isCut || placed == rows) return;
  const std::string keys =
      chart.across.column.name + (isMatrix && chart.split ? " or " + chart.split->column.name : "");
  chart.remarks.push_back(
      std::format("{} with a missing or infinite {}", formatCount(rows - placed, "row"), keys));
}

/// Takes the far places off an axis, and counts their rows in remarks. Gives the new number of each place
/// that stays. The place for the rest of a split has no entry in `sides`.
std::map<Index, Index> dropFarPlaces(model::ChartAxis& axis, std::vector<PlaceSide> sides,
                                     const std::vector<Index>& rowsOfPlace,
                                     std::vector<std::string>& remarks) {
  sides.resize(axis.places.size(), PlaceSide::within);
  std::map<Index, Index> numbers;
  std::map<PlaceSide, Index> farRows;
  std::vector<model::ChartAxis::Place> kept;
  for (Index place = 0; place < std::ssize(sides); ++place) {
    if (sides[place] == PlaceSide::within) {
      numbers[place] = std::ssize(kept);
      kept.push_back(std::move(axis.places[place]));
    } else if (rowsOfPlace[place] > 0) {
      farRows[sides[place]] += rowsOfPlace[place];
    }
  }
  axis.places = std::move(kept);
  const auto hasKey = [](const model::ChartAxis::Place& place) { return !place.literal.empty(); };
  auto keyed = axis.places | std::views::filter(hasKey);
  for (const auto& [side, rows] : farRows) {
    std::string where = "far from the rest";
    if (!keyed.empty() && holdsTimes(axis.column.kind)) {
      where = side == PlaceSide::below ? "before " + keyed.front().label : "after " + keyed.back().label;
    } else if (!keyed.empty()) {
      where = side == PlaceSide::below ? "below " + keyed.front().literal : keyed.back().end + " or more";
    }
    remarks.push_back(
        std::format("Only in the export: {} with {} {}", formatCount(rows, "row"), axis.column.name, where));
  }
  return numbers;
}

/// The table has every group, but the picture spans only the bulk of the keys.
void narrowToBulk(model::ChartData& chart, CellGroups& groups, const std::vector<Index>& rowsOfGroup,
                  const std::vector<PlaceSide>& acrossSides, const std::vector<PlaceSide>& splitSides) {
  const Index width = std::ssize(chart.across.places);
  std::vector<Index> rowsAcross(width);
  std::vector<Index> rowsOfSeries(chart.seriesCount());
  for (const auto& [cell, group] : groups.groupOfCell) {
    rowsAcross[cell % width] += rowsOfGroup[group];
    rowsOfSeries[cell / width] += rowsOfGroup[group];
  }
  const std::map<Index, Index> across = dropFarPlaces(chart.across, acrossSides, rowsAcross, chart.remarks);
  const std::map<Index, Index> series =
      chart.split ? dropFarPlaces(*chart.split, splitSides, rowsOfSeries, chart.remarks)
                  : std::map<Index, Index>{{0, 0}};
  for (const auto& [cell, group] : std::exchange(groups.groupOfCell, {})) {
    if (across.contains(cell % width) && series.contains(cell / width))
      groups.groupOfCell[series.at(cell / width) * std::ssize(across) + across.at(cell % width)] = group;
  }
  groups.cells = std::ssize(series) * std::ssize(across);
}

std::vector<Index> rowsOfEachGroup(const Executor& executor, const Table& measured) {
  const auto counts = std::get<Table>(toHost(executor, Table{{measured.columns.back()}}));
  std::vector<Index> rows(counts.rows());
  for (Index group = 0; group < counts.rows(); ++group)
    rows[group] = counts.columns.front().values.view().stored<Index>(group);
  return rows;
}

/// Gives a table with a row for each cell that is not empty.
Table tableOfCells(const Executor& executor, const model::ChartData& chart, const CellGroups& groups,
                   const Column& keys, Table measured) {
  std::vector<Index> places;
  std::vector<Index> numbers;
  std::vector<std::string> series;
  for (const auto& [cell, group] : groups.groupOfCell) {
    places.push_back(cell % std::ssize(chart.across.places));
    numbers.push_back(group);
    if (chart.split) series.push_back(chart.split->places[cell / std::ssize(chart.across.places)].label);
  }
  Table table = gather(executor, Table{{keys}}, executor.upload(places));
  if (chart.split) table.append(textColumn(executor, chart.split->column.name, series));
  if (groups.measures.front().statistic == Statistic::rows) measured.columns.pop_back();
  for (const Column& column : gather(executor, measured, executor.upload(numbers)).columns)
    table.append(column);
  return table;
}

}  // namespace

model::Descriptor charting(model::Descriptor descriptor) {
  descriptor.purpose = Purpose::chart;
  descriptor.inputs = {{.accepts = {PortKind::table}}};
  descriptor.outputs = {{.kind = PortKind::table}};
  descriptor.views = {{ViewKind::chart}};
  return descriptor;
}

Field chartKeyField(std::string id, std::string label, std::string help) {
  return {.id = std::move(id),
          .label = std::move(label),
          .help = std::move(help),
          .kind = FieldKind::key,
          .required = true,
          .choosesPeriod = true};
}

Field chartMeasureField() {
  return {.id = "measure",
          .label = "Measure",
          .help = "Such as count() or mean(fare); see group",
          .kind = FieldKind::measure,
          .defaultValue = expression::joinList({model::countOfRows()})};
}

Field chartSplitField() {
  return {.id = "split",
          .label = "Split by",
          .help = "Draw each of this key's ten commonest values apart",
          .kind = FieldKind::key,
          .noneLabel = "Nothing",
          .choosesPeriod = true};
}

Field chartLogField() {
  return {.id = "log",
          .label = "Logarithmic axis",
          .help = "Draw the values on a logarithmic axis",
          .defaultValue = false};
}

std::vector<Field> rankingFields() {
  return {
      {.id = "order",
       .label = "Order",
       .help = "By default numbers and dates are in their own order, and categories have the highest first",
       .kind = FieldKind::choice,
       .choices = {{"highest", "Highest first"}, {"lowest", "Lowest first"}, {"key", "By name or number"}}},
      {.id = "top",
       .label = "Only the top",
       .help = "How many groups to keep; by default 20 categories",
       .kind = FieldKind::integer,
       .min = 1,
       .max = 1000}};
}

AxisRequest axisRequest(const Json& parameters, const std::string& parameter, Index bins) {
  return {.key = onlyItem(itemsOf(parameters, parameter), parameter),
          .parameter = parameter,
          .bins = bins,
          .top = bins};
}

Measure chartMeasure(const Executor& executor, const Table& table, const Json& parameters) {
  Measure measure =
      evaluateMeasure(executor, table, onlyItem(itemsOf(parameters, "measure"), "measure"), "measure");
  const bool counts = measure.statistic == Statistic::count || measure.statistic == Statistic::distinct;
  if (measure.values.kind == ColumnKind::text && !counts)
    throw ParameterError("measure", "text can only be counted");
  return measure;
}

AxisRequest ranked(AxisRequest request, const Measure& ranking, const Json& parameters) {
  constexpr Index usualTop = 20;
  request.ranking = ranking;
  request.top = optionalAt<Index>(parameters, "top").value_or(usualTop);
  request.cutsScale = !parameters["top"].is_null();
  if (parameters["order"] == "key") request.order = PlaceOrder::key;
  if (parameters["order"] == "highest") request.order = PlaceOrder::highest;
  if (parameters["order"] == "lowest") request.order = PlaceOrder::lowest;
  return request;
}

std::optional<AxisRequest> seriesRequest(const Json& parameters) {
  if (parameters["split"].is_null()) return std::nullopt;
  AxisRequest request = axisRequest(parameters, "split", mostCategories);
  request.top = mostCategories;
  request.cutsScale = true;
  request.order = PlaceOrder::key;
  request.keepsMissing = false;
  return request;
}

Result drawChart(const Executor& executor, const Table& table, const ChartRequest& request) {
  const Statistic statistic = request.measures.front().statistic;
  const PlacedRows across = placeRows(executor, table, request.across);
  model::ChartData chart{.form = request.form,
                         .isAdditive = statistic == Statistic::rows || statistic == Statistic::count ||
                                       statistic == Statistic::sum};
  chart.across = across.axis;
  chart.remarks = {across.remark};
  Table places{{{"across", across.places}}};
  std::vector<PlaceSide> splitSides;
  if (request.split) {
    const PlacedRows split = placeRows(executor, table, *request.split);
    chart.split = split.axis;
    splitSides = split.sides;
    chart.remarks.push_back(split.remark);
    places.append({"split", split.places});
  }
  CellGroups groups{.grouping = groupRows(executor, places, table.rows()),
                    .measures = request.measures,
                    .isAdditive = chart.isAdditive};
  const Column& values = request.measures.front().values;
  groups.measures.push_back(
      {"rows", statistic == Statistic::rows ? Statistic::rows : Statistic::count, values});
  assignCells(executor, chart, groups);

  const Table measured = groups.measure(executor, groups.measures);
  chart.measure = describeColumn(measured.columns.front());
  const Table output = tableOfCells(executor.alone(), chart, groups, across.keys, measured);
  const std::vector<Index> rowsOfGroup = rowsOfEachGroup(executor, measured);
  const auto rowsInCells = [&] {
    Index rows = 0;
    for (const Index group : groups.groupOfCell | std::views::values) rows += rowsOfGroup[group];
    return rows;
  };
  const Index listed = rowsInCells();
  const Index total = totalRows(executor, table);
  remarkOnRowsLeftOut(executor, groups, total, listed, chart);

  narrowToBulk(chart, groups, rowsOfGroup, across.sides, splitSides);
  const Index drawn = rowsInCells();
  chart.cells = groups.cellsOf(executor, measured);
  chart.isLogarithmic = request.isLogarithmic && !holdsTimes(chart.measure.kind);
  const auto isOffScale = [&](const model::ChartCell& cell) {
    return cell.rows > 0 && (chart.form == model::ChartForm::boxes ? cell.box.front() : cell.value) <= 0;
  };
  if (chart.isLogarithmic && std::ranges::any_of(chart.cells, isOffScale))
    chart.remarks.emplace_back("Zero and less are drawn at the axis");

  decltype(Result::headlines) headlines{{"Groups", formatCount(output.rows())},
                                        {"Rows drawn", formatShare(drawn, total)}};
  if (drawn < listed) headlines.push_back({"Only in the export", formatShare(listed - drawn, total)});
  return {.report = {{"groups", output.rows()}, {"rows", listed}, {"left_out", total - listed}},
          .headlines = std::move(headlines),
          .details = [onHost = std::get<Table>(toHost(executor, output))] { return readableGrid(onHost); },
          .output = ownShare(executor, output),
          .view = std::move(chart),
          .measureCells =
              [groups](const Executor& later, RowFilter rows) {
                return groups.cellsOf(later, groups.measure(later, groups.measures, rows));
              }};
}

}  // namespace warplens::analyses
