#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "app/analyses/volumes/support/foreground.hpp"
#include "base/format.hpp"
#include "compute/regions/within.hpp"
#include "compute/shards/exchange.hpp"
#include "compute/summary/summary.hpp"

namespace warplens::analyses {
namespace {

/// A statistic that does not exist is null. Integers are exact, and times are ISO 8601 text in `timeZone`.
Json describeValues(const Executor& executor, const Column& column, const std::string& timeZone = {}) {
  const Summary summary = summarize(executor, column.values);
  Json report{{"type", column.typeName()},
              {"missing", summary.missing},
              {"infinite", summary.infinite},
              {"min", nullptr},
              {"max", nullptr},
              {"mean", nullptr}};
  if (summary.finite == 0 || column.kind == ColumnKind::text) return report;

  const bool isTime = holdsTimes(column.kind);
  const auto figure = [&](double value) {
    return isTime ? Json(formatValue(column.kind, value, timeZone)) : Json(value);
  };
  const auto exact = [](Int128 value) {
    return value < 0 ? Json(static_cast<std::int64_t>(value)) : Json(static_cast<std::uint64_t>(value));
  };
  const bool isInteger = !isTime && column.values.holdsPlainIntegers();
  report["min"] = isInteger ? exact(summary.storedMin) : figure(summary.min);
  report["max"] = isInteger ? exact(summary.storedMax) : figure(summary.max);
  report["mean"] = figure(summary.mean);
  return report;
}

std::string readable(const Json& value) {
  if (value.is_null()) return "";
  return value.is_number() ? formatNumber(value.get<double>()) : toString(value);
}

Result describe(const Executor& executor, const Table& table) {
  Json columns = Json::array();
  TextGrid grid{{"name", "type", "missing", "min", "max", "mean"}};
  for (const Column& column : table.columns) {
    Json& entry = columns.emplace_back(Json{{"name", column.name}});
    entry.update(describeValues(executor, column));
    Json shown = entry;
    if (!column.timeZone.empty()) {
      // Scripts get UTC, and people the local time.
      entry["zone"] = column.timeZone;
      shown.update(describeValues(executor, column, column.timeZone));
    }
    std::vector<std::string> row;
    for (const std::string& key : grid.front()) row.push_back(readable(shown[key]));
    grid.push_back(std::move(row));
  }
  const Index rows = totalRows(executor, table);
  return {.report = {{"kind", "table"}, {"rows", rows}, {"columns", columns}},
          .headlines = {{"Rows", formatCount(rows)}, {"Columns", formatCount(std::ssize(table.columns))}},
          .details = [grid] { return grid; },
          .output = table};
}

Result describe(const Executor& executor, const Volume& volume, const Region& region) {
  const Geometry& geometry = volume.geometry;
  Json report{{"kind", "volume"},      {"shape", volume.shape},     {"spacing", geometry.spacing},
              {"unit", geometry.unit}, {"origin", geometry.origin}, {"direction", geometry.direction}};
  report.update(describeValues(executor, {.values = valuesWithin(executor, volume.values, region)}));
  return {.report = report,
          .headlines = {{"Shape", formatShape(volume.shape)},
                        {"Spacing", formatSpacing(geometry)},
                        {"Type", readable(report["type"])},
                        {"Missing", readable(report["missing"])},
                        {"Minimum", readable(report["min"])},
                        {"Maximum", readable(report["max"])},
                        {"Mean", readable(report["mean"])}},
          .output = volume};
}

Result runInfo(const Executor& executor, const Value& data, const Json& parameters,
               const RunContext& context) {
  if (const auto* volume = std::get_if<Volume>(&data))
    return describe(executor, *volume, regionOf(executor, context));
  const auto& table = std::get<Table>(data);
  const auto names = optionalAt<std::vector<std::string>>(parameters, "columns");
  return describe(executor,
                  names && !names->empty() ? Table{namedColumns(table, *names), table.transposed} : table);
}

}  // namespace

Analysis infoAnalysis() {
  return {{.id = "info",
           .title = "Info",
           .help = "Describe a table or a volume. The output is the data itself, so this also converts files",
           .inputs = {{.accepts = {PortKind::table, PortKind::volume}}, withinInput()},
           .outputs = {{.onlyFor = DataKind::table}, {.kind = PortKind::volume, .onlyFor = DataKind::volume}},
           .fields = {{.id = "columns",
                       .label = "Columns",
                       .help = "The columns to describe; all by default",
                       .kind = FieldKind::column,
                       .count = Field::anyCount,
                       .acceptsText = true}},
           .acceptsNoRows = true},
          runInfo};
}

}  // namespace warplens::analyses
