#include <format>

#include "app/analyses/columns/new_column.hpp"
#include "app/analyses/registry.hpp"
#include "app/analyses/support/columns.hpp"
#include "compute/summary/bulk.hpp"

namespace warplens::analyses {
namespace {

Result runBin(const Executor& executor, const Value& data, const Json& parameters,
              const RunContext& /*context*/) {
  const auto& table = std::get<Table>(data);
  const Column column = namedColumn(table, parameters["column"], "column");
  if (column.kind != ColumnKind::number)
    throw ParameterError("column", std::format("column \"{}\" has no numbers", column.name));
  constexpr Index usualBins = 15;
  double width = roundBinWidth(bulkRange(executor, column.values), usualBins);
  if (column.values.holdsPlainIntegers()) width = std::max(width, 1.0);
  width = optionalAt<double>(parameters, "width").value_or(width);
  if (width <= 0) throw UsageError("width", "the width must be above 0");

  Result result =
      newColumn(executor, table, {binExpression(expression::quoteName(column.name), width), "width"});
  result.report["width"] = width;
  result.settled = {{"width", width}};
  result.line = std::format("{} in bins of {}", column.name, width);
  return result;
}

Json suggestBin(const Executor& executor, const Value& data) {
  const std::vector<Column> columns = measurementColumns(executor, std::get<Table>(data));
  return columns.empty() ? Json() : Json{{"column", columns.front().name}};
}

}  // namespace

Analysis binAnalysis() {
  return {addingColumn({.id = "bin",
                        .title = "Bins",
                        .help = "Add a column that puts numbers in bins of equal width, to group by",
                        .icon = "bin",
                        .keywords = "bucket band cut discretise range interval class",
                        .columnNaming = {.name = "bin", .describingFields = {"column"}},
                        .fields = {{.id = "column",
                                    .label = "Column",
                                    .help = "The column of numbers",
                                    .kind = FieldKind::column,
                                    .required = true},
                                   {.id = "width",
                                    .label = "Width",
                                    .help = "The width of a bin; a round number by default",
                                    .kind = FieldKind::number,
                                    .min = 0,
                                    .clearedBy = "column"}}}),
          runBin, suggestBin};
}

}  // namespace warplens::analyses
